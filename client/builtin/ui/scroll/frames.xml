<Ui>
  <Button name="UIPanelScrollBarButton" virtual="true"><Size x="18" y="16"/></Button>

  <Button name="UIPanelScrollUpButtonTemplate" inherits="UIPanelScrollBarButton" virtual="true">
    <NormalTexture parentKey="Normal" atlas="builtin-arrow-up"/>
    <PushedTexture parentKey="Pushed" inherits="BuiltinPushedFill"/>
    <DisabledTexture parentKey="Disabled" atlas="builtin-arrow-up" desaturated="true" alpha="0.5"/>
    <HighlightTexture parentKey="Highlight" inherits="BuiltinHighlight"/>
  </Button>

  <Button name="UIPanelScrollDownButtonTemplate" inherits="UIPanelScrollUpButtonTemplate" virtual="true">
    <NormalTexture parentKey="Normal" atlas="builtin-arrow-down"/>
    <DisabledTexture parentKey="Disabled" atlas="builtin-arrow-down" desaturated="true" alpha="0.5"/>
  </Button>

  <Slider name="UIPanelScrollBarTemplate" orientation="VERTICAL" virtual="true">
    <Size x="16" y="0"/>
    <Frames>
      <Button name="$parentScrollUpButton" parentKey="ScrollUpButton" inherits="UIPanelScrollUpButtonTemplate">
        <Anchors><Anchor point="BOTTOM" relativePoint="TOP"/></Anchors>
        <Scripts><OnClick function="UIPanelScrollBarScrollUpButton_OnClick"/></Scripts>
      </Button>
      <Button name="$parentScrollDownButton" parentKey="ScrollDownButton" inherits="UIPanelScrollDownButtonTemplate">
        <Anchors><Anchor point="TOP" relativePoint="BOTTOM"/></Anchors>
        <Scripts><OnClick function="UIPanelScrollBarScrollDownButton_OnClick"/></Scripts>
      </Button>
    </Frames>
    <ThumbTexture name="$parentThumbTexture" parentKey="ThumbTexture" atlas="builtin-thumb"><Size x="18" y="24"/></ThumbTexture>
    <Scripts><OnValueChanged function="UIPanelScrollBar_OnValueChanged"/></Scripts>
  </Slider>

  <Slider name="UIPanelScrollBarTrimTemplate" inherits="UIPanelScrollBarTemplate" virtual="true"/>
  <Slider name="UIPanelStretchableArtScrollBarTemplate" inherits="UIPanelScrollBarTemplate" virtual="true"/>
  <Slider name="MinimalScrollBarTemplate" inherits="UIPanelScrollBarTemplate" virtual="true"/>

  <ScrollFrame name="UIPanelScrollFrameCodeTemplate" virtual="true">
    <Scripts>
      <OnLoad function="UIPanelScrollFrame_OnLoad"/>
      <OnScrollRangeChanged function="ScrollFrame_OnScrollRangeChanged"/>
      <OnVerticalScroll function="ScrollFrame_OnVerticalScroll"/>
      <OnMouseWheel function="ScrollFrameTemplate_OnMouseWheel"/>
    </Scripts>
  </ScrollFrame>

  <ScrollFrame name="UIPanelScrollFrameTemplate" inherits="UIPanelScrollFrameCodeTemplate" virtual="true">
    <Frames>
      <Slider name="$parentScrollBar" parentKey="ScrollBar" inherits="UIPanelScrollBarTemplate">
        <Anchors>
          <Anchor point="TOPLEFT" relativePoint="TOPRIGHT" x="6" y="-16"/>
          <Anchor point="BOTTOMLEFT" relativePoint="BOTTOMRIGHT" x="6" y="16"/>
        </Anchors>
      </Slider>
    </Frames>
  </ScrollFrame>

  <ScrollFrame name="MinimalScrollFrameTemplate" inherits="UIPanelScrollFrameTemplate" virtual="true"/>
  <ScrollFrame name="UIPanelInputScrollFrameTemplate" inherits="InputScrollFrameTemplate" virtual="true"/>

  <ScrollFrame name="FauxScrollFrameTemplate" inherits="UIPanelScrollFrameTemplate" virtual="true">
    <Scripts><OnScrollRangeChanged/></Scripts>
    <ScrollChild><Frame name="$parentScrollChildFrame" parentKey="ScrollChildFrame"><Size x="300" y="334"/></Frame></ScrollChild>
  </ScrollFrame>

  <ScrollFrame name="FauxScrollFrameTemplateLight" inherits="FauxScrollFrameTemplate" virtual="true"/>
  <ScrollFrame name="ListScrollFrameTemplate" inherits="FauxScrollFrameTemplate" virtual="true"/>

  <ScrollFrame name="ScrollFrameTemplate" virtual="true">
    <Scripts><OnLoad function="ScrollFrame_OnLoad"/></Scripts>
  </ScrollFrame>

  <ScrollFrame name="HybridScrollFrameTemplate" virtual="true">
    <ScrollChild>
      <Frame name="$parentScrollChild" parentKey="ScrollChild">
        <Scripts><OnLoad function="HybridScrollFrameScrollChild_OnLoad"/></Scripts>
      </Frame>
    </ScrollChild>
    <Scripts>
      <OnLoad function="HybridScrollFrame_OnLoad"/>
      <OnMouseWheel function="HybridScrollFrame_OnMouseWheel"/>
    </Scripts>
  </ScrollFrame>

  <Slider name="HybridScrollBarTemplate" parentKey="scrollBar" orientation="VERTICAL" virtual="true">
    <Size x="20" y="0"/>
    <Layers><Layer level="BACKGROUND">
      <Texture name="$parentBG" parentKey="trackBG" inherits="BuiltinInsetFill"/>
      <Texture name="$parentTop" parentKey="ScrollBarTop" inherits="BuiltinUndrawn"/>
      <Texture name="$parentBottom" parentKey="ScrollBarBottom" inherits="BuiltinUndrawn"/>
      <Texture name="$parentMiddle" parentKey="ScrollBarMiddle" inherits="BuiltinUndrawn"/>
    </Layer></Layers>
    <Frames>
      <Button name="$parentScrollUpButton" parentKey="ScrollUpButton" inherits="UIPanelScrollUpButtonTemplate">
        <Anchors><Anchor point="BOTTOM" relativePoint="TOP"/></Anchors>
        <KeyValues><KeyValue key="direction" value="1" type="number"/></KeyValues>
        <Scripts><OnClick function="HybridScrollFrameScrollButton_OnClick"/></Scripts>
      </Button>
      <Button name="$parentScrollDownButton" parentKey="ScrollDownButton" inherits="UIPanelScrollDownButtonTemplate">
        <Anchors><Anchor point="TOP" relativePoint="BOTTOM"/></Anchors>
        <KeyValues><KeyValue key="direction" value="-1" type="number"/></KeyValues>
        <Scripts><OnClick function="HybridScrollFrameScrollButton_OnClick"/></Scripts>
      </Button>
    </Frames>
    <ThumbTexture name="$parentThumbTexture" parentKey="thumbTexture" inherits="BuiltinBorder"><Size x="18" y="24"/></ThumbTexture>
    <Scripts>
      <OnLoad>
        local frame = self:GetParent() or {}
        frame.scrollUp, frame.scrollDown = self.ScrollUpButton, self.ScrollDownButton
        self.ScrollUpButton:Disable()
        self.ScrollDownButton:Disable()
      </OnLoad>
      <OnValueChanged function="HybridScrollFrame_OnValueChanged"/>
    </Scripts>
  </Slider>

  <Slider name="HybridScrollBarTrimTemplate" inherits="HybridScrollBarTemplate" virtual="true"/>
  <Slider name="MinimalHybridScrollBarTemplate" inherits="HybridScrollBarTemplate" virtual="true"/>

  <ScrollFrame name="BasicHybridScrollFrameTemplate" inherits="HybridScrollFrameTemplate" virtual="true">
    <Frames>
      <Slider name="$parentScrollBar" parentKey="ScrollBar" inherits="HybridScrollBarTemplate">
        <Anchors>
          <Anchor point="TOPLEFT" relativePoint="TOPRIGHT" y="-16"/>
          <Anchor point="BOTTOMLEFT" relativePoint="BOTTOMRIGHT" y="16"/>
        </Anchors>
      </Slider>
    </Frames>
  </ScrollFrame>

  <ScrollFrame name="MinimalHybridScrollFrameTemplate" inherits="BasicHybridScrollFrameTemplate" virtual="true"/>
</Ui>
