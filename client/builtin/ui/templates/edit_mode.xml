<Ui>
  <Frame name="EditModeSystemSelectionBaseTemplate" parentKey="Selection" mixin="EditModeSystemSelectionBaseMixin" frameLevel="1000" enableMouse="true" virtual="true">
    <KeyValues><KeyValue key="ignoreInLayout" value="true" type="boolean"/></KeyValues>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Frame name="BuiltinEditModeSettingTemplate" hidden="true" virtual="true">
    <Size x="343" y="32"/>
    <Layers><Layer level="ARTWORK">
      <FontString parentKey="Label" inherits="GameFontHighlightMedium" justifyH="LEFT">
        <Size x="100" y="32"/>
        <Anchors><Anchor point="LEFT"/></Anchors>
      </FontString>
    </Layer></Layers>
  </Frame>

  <Frame name="EditModeSettingSliderTemplate" inherits="BuiltinEditModeSettingTemplate" mixin="EditModeSettingSliderMixin" virtual="true">
    <Frames>
      <Frame parentKey="Slider" inherits="MinimalSliderWithSteppersTemplate">
        <Size x="200" y="32"/>
        <Anchors><Anchor point="LEFT" x="105"/></Anchors>
      </Frame>
    </Frames>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Frame name="EditModeSettingCheckboxTemplate" inherits="ResizeLayoutFrame, BuiltinEditModeSettingTemplate" virtual="true">
    <Frames>
      <CheckButton parentKey="Button" inherits="UICheckButtonArtTemplate">
        <Size x="32" y="32"/>
        <Anchors><Anchor point="LEFT" x="105"/></Anchors>
        <Scripts><OnClick>self:GetParent():OnCheckButtonClick()</OnClick></Scripts>
      </CheckButton>
    </Frames>
  </Frame>
</Ui>
