<Ui>
  <Texture name="UIPanelButtonHighlightTexture" inherits="BuiltinHighlight" virtual="true"/>

  <Button name="BuiltinTooltipOwnerTemplate" mixin="BuiltinTooltipOwnerMixin" virtual="true">
    <Scripts>
      <OnEnter method="OnEnter"/>
      <OnLeave method="OnLeave"/>
    </Scripts>
  </Button>

  <Button name="BuiltinLabelledTemplate" virtual="true">
    <ButtonText name="$parentText" parentKey="Text"><Anchors><Anchor point="CENTER"/></Anchors></ButtonText>
    <NormalFont style="GameFontNormal"/>
    <HighlightFont style="GameFontHighlight"/>
    <DisabledFont style="GameFontDisable"/>
    <HighlightTexture inherits="BuiltinHighlight"/>
  </Button>

  <Button name="UIPanelButtonNoTooltipTemplate" inherits="BuiltinLabelledTemplate" mixin="UIButtonFitToTextBehaviorMixin" virtual="true">
    <Size x="40" y="22"/>
    <Layers><Layer level="BACKGROUND">
      <Texture parentKey="Left" inherits="BuiltinLeftSlice" atlas="builtin-button-left"/>
      <Texture parentKey="Right" inherits="BuiltinRightSlice" atlas="builtin-button-right"/>
      <Texture parentKey="Middle" inherits="BuiltinMiddleSlice" atlas="builtin-button-middle"/>
    </Layer></Layers>
  </Button>

  <Button name="UIPanelButtonTemplate" inherits="UIPanelButtonNoTooltipTemplate, BuiltinTooltipOwnerTemplate" virtual="true"/>
  <Button name="UIPanelButtonGrayTemplate" inherits="UIPanelButtonTemplate" virtual="true"><NormalTexture/><PushedTexture/></Button>
  <Button name="UIPanelGoldButtonTemplate" inherits="UIPanelButtonTemplate" virtual="true"/>
  <Button name="MagicButtonTemplate" inherits="UIPanelButtonTemplate" virtual="true"><Size x="80" y="22"/></Button>
  <Button name="GameMenuButtonTemplate" inherits="UIPanelButtonTemplate" virtual="true"><Size x="144" y="21"/></Button>
  <Button name="StaticPopupButtonTemplate" inherits="UIPanelButtonTemplate" virtual="true"><Size x="128" y="21"/><NormalTexture/><PushedTexture/></Button>

  <Button name="UIPanelDynamicResizeButtonTemplate" inherits="UIPanelButtonTemplate" virtual="true">
    <Scripts><OnLoad function="DynamicResizeButton_Resize"/></Scripts>
  </Button>

  <Button name="SharedButtonTemplate" inherits="BuiltinLabelledTemplate, BuiltinTooltipOwnerTemplate" virtual="true">
    <Size x="200" y="30"/>
    <Layers><Layer level="BACKGROUND">
      <Texture parentKey="Left" inherits="BuiltinLeftSlice" atlas="builtin-button-left"/>
      <Texture parentKey="Right" inherits="BuiltinRightSlice" atlas="builtin-button-right"/>
      <Texture parentKey="Center" inherits="BuiltinMiddleSlice" atlas="builtin-button-middle"/>
    </Layer></Layers>
  </Button>

  <Button name="SharedButtonSmallTemplate" inherits="SharedButtonTemplate" virtual="true"><Size x="138" y="28"/></Button>
  <Button name="SharedButtonLargeTemplate" inherits="SharedButtonTemplate" virtual="true"/>

  <Button name="UIMenuButtonStretchTemplate" inherits="BuiltinLabelledTemplate" mixin="UIMenuButtonStretchMixin" virtual="true">
    <Size x="40" y="26"/>
    <Layers>
      <Layer level="BACKGROUND"><Texture name="$parentMiddleMiddle" parentKey="MiddleMiddle" inherits="BuiltinControlFill"/></Layer>
      <Layer level="BORDER">
        <Texture name="$parentTopMiddle" parentKey="TopMiddle" inherits="BuiltinTopEdge"/>
        <Texture name="$parentBottomMiddle" parentKey="BottomMiddle" inherits="BuiltinBottomEdge"/>
        <Texture name="$parentMiddleLeft" parentKey="MiddleLeft" inherits="BuiltinLeftEdge"/>
        <Texture name="$parentMiddleRight" parentKey="MiddleRight" inherits="BuiltinRightEdge"/>
        <Texture name="$parentTopLeft" parentKey="TopLeft" inherits="BuiltinUndrawn"/>
        <Texture name="$parentTopRight" parentKey="TopRight" inherits="BuiltinUndrawn"/>
        <Texture name="$parentBottomLeft" parentKey="BottomLeft" inherits="BuiltinUndrawn"/>
        <Texture name="$parentBottomRight" parentKey="BottomRight" inherits="BuiltinUndrawn"/>
      </Layer>
    </Layers>
    <NormalFont style="GameFontHighlightSmall"/>
    <Scripts>
      <OnMouseDown method="OnMouseDown"/>
      <OnMouseUp method="OnMouseUp"/>
      <OnEnter method="OnEnter"/>
      <OnLeave method="OnLeave"/>
    </Scripts>
  </Button>

  <Button name="BuiltinSmallButtonTemplate" virtual="true">
    <Size x="24" y="24"/>
    <NormalTexture inherits="BuiltinBox, BuiltinButtonFill"/>
    <PushedTexture inherits="BuiltinBox, BuiltinPushedFill"/>
    <DisabledTexture inherits="BuiltinBox, BuiltinDisabledFill"/>
    <HighlightTexture inherits="BuiltinBox, BuiltinHighlight"/>
  </Button>

  <Button name="UIPanelCloseButton" inherits="UIPanelCloseButtonNoScripts" virtual="true">
    <Scripts><OnClick function="UIPanelCloseButton_OnClick"/></Scripts>
  </Button>

  <Button name="UIPanelCloseButtonDefaultAnchors" inherits="UIPanelCloseButton" virtual="true">
    <Anchors><Anchor point="TOPRIGHT" x="1"/></Anchors>
  </Button>

  <Button name="UIPanelHideButtonNoScripts" inherits="BuiltinSmallButtonTemplate" virtual="true"/>
  <Button name="UIPanelInfoButton" inherits="BuiltinSmallButtonTemplate" virtual="true"/>

  <Button name="UIPanelSquareButton" inherits="BuiltinSmallButtonTemplate" virtual="true">
    <Layers><Layer level="OVERLAY"><Texture name="$parentIcon" parentKey="icon" inherits="BuiltinMark"/></Layer></Layers>
  </Button>

  <Button name="RefreshButtonTemplate" inherits="BuiltinSmallButtonTemplate" virtual="true">
    <Size x="32" y="32"/>
    <Layers><Layer level="OVERLAY"><Texture parentKey="Icon" inherits="BuiltinMark, BuiltinAccent"/></Layer></Layers>
  </Button>

  <Button name="MainHelpPlateButton" inherits="BuiltinSmallButtonTemplate" virtual="true">
    <Size x="64" y="64"/>
    <Layers><Layer level="OVERLAY">
      <Texture parentKey="I" inherits="BuiltinMark, BuiltinAccent"/>
      <Texture parentKey="Ring" inherits="BuiltinUndrawn"/>
    </Layer></Layers>
  </Button>

  <Button name="OptionsListButtonTemplate" virtual="true">
    <Size x="175" y="18"/>
    <Frames>
      <Button name="$parentToggle" parentKey="Toggle" hidden="true">
        <Size x="14" y="14"/>
        <Anchors><Anchor point="TOPRIGHT" x="-6" y="-1"/></Anchors>
        <NormalTexture file="Interface\Buttons\UI-MinusButton-Up"/>
        <PushedTexture file="Interface\Buttons\UI-MinusButton-Down"/>
        <HighlightTexture inherits="BuiltinHighlight"/>
      </Button>
    </Frames>
    <ButtonText name="$parentText" parentKey="Text" justifyH="LEFT"><Anchors><Anchor point="LEFT" x="8"/></Anchors></ButtonText>
    <NormalFont style="GameFontNormal"/>
    <HighlightFont style="GameFontHighlight"/>
    <HighlightTexture inherits="BuiltinHighlight">
      <Anchors><Anchor point="TOPLEFT" x="5" y="1"/><Anchor point="BOTTOMRIGHT" x="-5" y="1"/></Anchors>
    </HighlightTexture>
    <Scripts>
      <OnLoad>
        self.text, self.toggle, self.highlight = self.Text, self.Toggle, self:GetHighlightTexture()
        self:RegisterForClicks("LeftButtonUp", "RightButtonUp")
      </OnLoad>
    </Scripts>
  </Button>

  <Frame name="ColorSwatchTemplate" mixin="ColorSwatchMixin" virtual="true">
    <Size x="16" y="16"/>
    <Layers>
      <Layer level="BACKGROUND">
        <Texture name="$parentSwatchBg" parentKey="SwatchBg" inherits="BuiltinBorder"/>
        <Texture parentKey="InnerBorder" inherits="BuiltinUndrawn"/>
      </Layer>
      <Layer level="ARTWORK"><Texture parentKey="Color" inherits="BuiltinBox"><Color r="1" g="1" b="1"/></Texture></Layer>
    </Layers>
    <Scripts><OnEnter method="OnEnter"/><OnLeave method="OnLeave"/></Scripts>
  </Frame>

  <Button name="UIButtonTemplate" inherits="BuiltinTooltipOwnerTemplate" mixin="UIButtonMixin" virtual="true">
    <Scripts><OnClick method="OnClick"/></Scripts>
  </Button>
</Ui>
