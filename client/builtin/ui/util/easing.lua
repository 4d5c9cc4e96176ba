-- Easing curves from 0..1 to 0..1, and moving a value along one.

EasingUtil = {}

for name, power in pairs({ Quadratic = 2, Cubic = 3, Quartic = 4, Quintic = 5 }) do
  EasingUtil["In" .. name] = function(t) return t ^ power end
  EasingUtil["Out" .. name] = function(t) return 1 - (1 - t) ^ power end
  EasingUtil["InOut" .. name] = function(t)
    return t < 0.5 and (2 * t) ^ power / 2 or 1 - (2 - 2 * t) ^ power / 2
  end
end

InterpolatorUtil = {}

function InterpolatorUtil.InterpolateLinear(from, to, share) return Lerp(from, to, share) end
function InterpolatorUtil.InterpolateEaseOut(from, to, share) return Lerp(from, to, math.sin(share * math.pi / 2)) end

-- Moves a value to another over some seconds, one step a frame.
InterpolatorMixin = {}

function InterpolatorMixin:GetInterpolateTo() return self.interpolateTo end

function InterpolatorMixin:Cancel()
  FunctionUtil.SafeInvokeMethod(self.timer, "Cancel")
  self.timer, self.interpolateTo = nil, nil
end

function InterpolatorMixin:Interpolate(from, to, seconds, set, onFinished)
  self:Cancel()
  local start = GetTime()
  self.interpolateTo = to
  self.timer = C_Timer.NewTicker(0, function()
    local share = seconds > 0 and Saturate((GetTime() - start) / seconds) or 1
    if share == 1 then self:Cancel() end
    set(self.interpolateFunc(from, to, share))
    if share == 1 and onFinished then onFinished() end
  end)
end

function CreateInterpolator(curve)
  return Mixin({ interpolateFunc = curve or InterpolatorUtil.InterpolateEaseOut }, InterpolatorMixin)
end
