-- Proxies: tables that offer some of an object's methods, and do not lead to the object.

ProxyUtil = {}

-- The closure keeps the object alive for as long as its proxy.
function ProxyUtil.SetPrivateReference(proxy, object)
  proxy.private = function() nop(object) end
end

function ProxyUtil.ReleasePrivateReference(proxy) proxy.private = nil end

function ProxyUtil.CreateProxy(object, metatable)
  local proxy = {}
  ProxyUtil.SetPrivateReference(proxy, object)
  return setmetatable(proxy, metatable)
end

function ProxyUtil.CreateProxyDirectory()
  local objects = setmetatable({}, { __mode = "kv" })
  return {
    AddProxy = function(_, object) objects[object:ToProxy()] = object end,
    RemoveProxy = function(_, proxy) objects[proxy] = nil end,
    ToPrivate = function(_, proxy) return objects[proxy] end,
    Contains = function(_, proxy) return objects[proxy] ~= nil end,
  }
end

function ProxyUtil.CreateProxyMixin(directory, methods, names)
  local offered = {}
  for _, name in ipairs(names) do
    local method = methods[name]
    offered[name] = function(proxy, ...) return method(directory:ToPrivate(proxy), ...) end
  end
  return offered
end

ProxyConvertableMixin = {}

local labelsByProxy = setmetatable({}, { __mode = "k" })

---@return table labels Where the caller may name the proxy, for debugging.
function ProxyConvertableMixin:Init(proxy, directory)
  self.proxy = proxy
  directory:AddProxy(self)
  return labelsByProxy
end

function ProxyConvertableMixin:ToProxy() return self.proxy end
