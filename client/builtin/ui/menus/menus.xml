<Ui>
  <Frame name="BuiltinMenuTemplate" inherits="TooltipBackdropTemplate" enableMouse="true" clampedToScreen="true" virtual="true"/>

  <Button name="BuiltinMenuRowTemplate" motionScriptsWhileDisabled="true" virtual="true">
    <Layers><Layer level="BORDER">
      <Texture parentKey="leftTexture1" inherits="BuiltinControlFill">
        <Size x="12" y="12"/>
        <Anchors><Anchor point="LEFT" x="2"/></Anchors>
      </Texture>
      <Texture parentKey="divider" inherits="BuiltinBorder">
        <Size x="0" y="1"/>
        <Anchors><Anchor point="LEFT"/><Anchor point="RIGHT"/></Anchors>
      </Texture>
    </Layer><Layer level="ARTWORK">
      <Texture parentKey="leftTexture2" inherits="BuiltinAccent">
        <Size x="8" y="8"/>
        <Anchors><Anchor point="LEFT" x="4"/></Anchors>
      </Texture>
      <Texture parentKey="arrow" inherits="BuiltinBorder">
        <Size x="8" y="8"/>
        <Anchors><Anchor point="RIGHT"/></Anchors>
      </Texture>
    </Layer></Layers>
    <ButtonText parentKey="fontString"><Anchors><Anchor point="LEFT"/></Anchors></ButtonText>
    <NormalFont style="GameFontHighlightLeft"/>
    <HighlightTexture parentKey="highlight" inherits="BuiltinHighlight"/>
    <Scripts><OnLoad>self:RegisterForClicks("AnyUp")</OnLoad></Scripts>
  </Button>

  <Button name="DropdownButton" mixin="DropdownButtonMixin" intrinsic="true">
    <KeyValues><KeyValue key="intrinsic" value="DropdownButton" type="string"/></KeyValues>
    <Scripts>
      <OnLoad method="OnLoad_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseDown method="OnMouseDown_Intrinsic" intrinsicOrder="precall"/>
      <OnHide method="CloseMenu" intrinsicOrder="precall"/>
    </Scripts>
  </Button>

  <DropdownButton name="BuiltinDropdownTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND">
      <Texture parentKey="Background" inherits="BuiltinPushedFill"/>
    </Layer><Layer level="OVERLAY">
      <Texture parentKey="Arrow" atlas="builtin-arrow-down">
        <Size x="16" y="16"/>
        <Anchors><Anchor point="RIGHT" x="-4"/></Anchors>
      </Texture>
      <FontString parentKey="Text" inherits="GameFontHighlight" justifyH="LEFT" wordwrap="false">
        <Anchors><Anchor point="LEFT" x="8"/><Anchor point="RIGHT" x="-20"/></Anchors>
      </FontString>
    </Layer></Layers>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </DropdownButton>

  <DropdownButton name="WowStyle1DropdownTemplate" inherits="BuiltinDropdownTemplate" mixin="WowStyle1DropdownMixin" virtual="true">
    <Size x="120" y="25"/>
    <Scripts>
      <OnShow method="OnShow"/>
      <OnEnter method="OnEnter"/>
      <OnLeave method="OnLeave"/>
    </Scripts>
  </DropdownButton>

  <DropdownButton name="WowStyle1ThinDropdownTemplate" inherits="WowStyle1DropdownTemplate" virtual="true"/>
  <DropdownButton name="WowStyle2DropdownTemplate" inherits="WowStyle1DropdownTemplate" virtual="true"/>

  <DropdownButton name="WowStyle1FilterDropdownTemplate" inherits="BuiltinDropdownTemplate" mixin="WowStyle1FilterDropdownMixin" virtual="true">
    <Size x="135" y="18"/>
    <KeyValues><KeyValue key="text" value="FILTER" type="global"/></KeyValues>
    <Frames>
      <Button parentKey="ResetButton" inherits="BuiltinSmallButtonTemplate" hidden="true">
        <Anchors><Anchor point="CENTER" relativePoint="TOPRIGHT"/></Anchors>
        <Scripts><OnClick>self:GetParent():Reset()</OnClick></Scripts>
      </Button>
    </Frames>
    <Scripts><OnShow method="ValidateResetState"/></Scripts>
  </DropdownButton>

  <Frame name="DropdownWithSteppersTemplate" mixin="DropdownWithSteppersMixin" virtual="true">
    <Size x="223" y="38"/>
    <Frames>
      <Button parentKey="IncrementButton" inherits="BuiltinSmallButtonTemplate"/>
      <Button parentKey="DecrementButton" inherits="BuiltinSmallButtonTemplate"/>
    </Frames>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <DropdownButton name="WowStyle1ArrowDropdownTemplate" inherits="BuiltinSmallButtonTemplate" virtual="true"/>

  <DropdownButton name="UIPanelIconDropdownButtonTemplate" virtual="true">
    <Size x="15" y="16"/>
    <Layers><Layer level="ARTWORK"><Texture parentKey="Icon" inherits="BuiltinMark, BuiltinAccent"/></Layer></Layers>
  </DropdownButton>
</Ui>
