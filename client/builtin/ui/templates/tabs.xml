<Ui>
  <Button name="BuiltinTabTemplate" virtual="true">
    <Size x="115" y="32"/>
    <ButtonText name="$parentText" parentKey="Text"><Anchors><Anchor point="CENTER"/></Anchors></ButtonText>
    <NormalFont style="GameFontNormalSmall"/>
    <HighlightFont style="GameFontHighlightSmall"/>
    <DisabledFont style="GameFontHighlightSmall"/>
  </Button>

  <Button name="PanelTabButtonTemplate" parentArray="Tabs" inherits="BuiltinTabTemplate" virtual="true">
    <Layers>
      <Layer level="BACKGROUND">
        <Texture parentKey="LeftActive" parentArray="TabTextures" inherits="BuiltinLeftSlice, BuiltinControlFill" hidden="true"/>
        <Texture parentKey="RightActive" parentArray="TabTextures" inherits="BuiltinRightSlice, BuiltinControlFill" hidden="true"/>
        <Texture parentKey="MiddleActive" parentArray="TabTextures" inherits="BuiltinMiddleSlice, BuiltinControlFill" hidden="true"/>
        <Texture parentKey="Left" parentArray="TabTextures" inherits="BuiltinLeftSlice, BuiltinPushedFill"/>
        <Texture parentKey="Right" parentArray="TabTextures" inherits="BuiltinRightSlice, BuiltinPushedFill"/>
        <Texture parentKey="Middle" parentArray="TabTextures" inherits="BuiltinMiddleSlice, BuiltinPushedFill"/>
      </Layer>
      <Layer level="HIGHLIGHT">
        <Texture parentKey="LeftHighlight" parentArray="TabTextures" inherits="BuiltinLeftSlice, BuiltinHighlight"/>
        <Texture parentKey="RightHighlight" parentArray="TabTextures" inherits="BuiltinRightSlice, BuiltinHighlight"/>
        <Texture parentKey="MiddleHighlight" parentArray="TabTextures" inherits="BuiltinMiddleSlice, BuiltinHighlight"/>
      </Layer>
    </Layers>
    <Scripts>
      <OnShow>
        local window = self:GetParent() or self
        PanelTemplates_TabResize(self, window.tabPadding, nil, window.minTabWidth, window.maxTabWidth)
      </OnShow>
    </Scripts>
  </Button>

  <Button name="PanelTopTabButtonTemplate" inherits="PanelTabButtonTemplate" virtual="true"/>

  <Button name="OptionsFrameTabButtonTemplate" inherits="BuiltinTabTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND">
      <Texture name="$parentLeftDisabled" parentKey="LeftDisabled" inherits="BuiltinLeftSlice, BuiltinControlFill" hidden="true"/>
      <Texture name="$parentRightDisabled" parentKey="RightDisabled" inherits="BuiltinRightSlice, BuiltinControlFill" hidden="true"/>
      <Texture name="$parentMiddleDisabled" parentKey="MiddleDisabled" inherits="BuiltinMiddleSlice, BuiltinControlFill" hidden="true"/>
      <Texture name="$parentLeft" parentKey="Left" inherits="BuiltinLeftSlice, BuiltinPushedFill"/>
      <Texture name="$parentRight" parentKey="Right" inherits="BuiltinRightSlice, BuiltinPushedFill"/>
      <Texture name="$parentMiddle" parentKey="Middle" inherits="BuiltinMiddleSlice, BuiltinPushedFill"/>
    </Layer></Layers>
    <HighlightTexture name="$parentHighlightTexture" parentKey="HighlightTexture" inherits="BuiltinHighlight"/>
  </Button>

  <Button name="CharacterFrameTabButtonTemplate" inherits="OptionsFrameTabButtonTemplate" virtual="true"/>
  <Button name="TabButtonTemplate" inherits="OptionsFrameTabButtonTemplate" virtual="true"/>

  <Button name="TabSystemButtonTemplate" inherits="UIPanelButtonTemplate" mixin="TabSystemButtonMixin" virtual="true">
    <Size x="100" y="32"/>
    <Scripts><OnClick method="OnClick"/></Scripts>
  </Button>

  <Frame name="TabSystemTemplate" inherits="HorizontalLayoutFrame" mixin="TabSystemMixin" virtual="true">
    <KeyValues>
      <KeyValue key="tabTemplate" value="TabSystemButtonTemplate" type="string"/>
      <KeyValue key="spacing" value="1" type="number"/>
    </KeyValues>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Frame name="TabSystemOwnerTemplate" mixin="TabSystemOwnerMixin" virtual="true">
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Button name="SelectableButtonTemplate" mixin="SelectableButtonMixin" virtual="true">
    <Scripts>
      <OnLoad method="OnLoad"/>
      <OnClick method="OnClick"/>
    </Scripts>
  </Button>
</Ui>
