<Ui>
  <Frame name="SettingsListSectionHeaderTemplate" mixin="SettingsListSectionHeaderMixin" virtual="true">
    <Size x="280" y="45"/>
    <Layers><Layer level="OVERLAY">
      <FontString parentKey="Title" inherits="GameFontHighlightLarge"><Anchors><Anchor point="TOPLEFT" x="7" y="-16"/></Anchors></FontString>
    </Layer></Layers>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <EventFrame name="SettingsExpandableSectionTemplate" mixin="SettingsExpandableSectionMixin" virtual="true">
    <Size x="280" y="30"/>
    <Frames>
      <Button parentKey="Button">
        <Size x="0" y="30"/>
        <Anchors><Anchor point="TOPLEFT"/><Anchor point="TOPRIGHT" x="-20"/></Anchors>
        <Layers><Layer level="OVERLAY">
          <FontString parentKey="Text" inherits="GameFontNormal"><Anchors><Anchor point="LEFT" x="21"/></Anchors></FontString>
        </Layer></Layers>
      </Button>
    </Frames>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </EventFrame>

  <Frame name="SettingsDropdownWithButtonsTemplate" inherits="DropdownWithSteppersTemplate" virtual="true">
    <Size x="290" y="26"/>
    <Layers><Layer level="ARTWORK"><FontString parentKey="Label" inherits="GameFontHighlight"/></Layer></Layers>
    <Frames>
      <DropdownButton parentKey="Dropdown" inherits="WowStyle2DropdownTemplate" mixin="DefaultTooltipMixin">
        <Size x="220" y="25"/>
        <Anchors><Anchor point="CENTER"/></Anchors>
        <Scripts><OnLoad>self:SetDefaultTooltipAnchors()</OnLoad></Scripts>
      </DropdownButton>
    </Frames>
  </Frame>

  <Frame name="SettingsListElementTemplate" mixin="SettingsListElementMixin" virtual="true">
    <Layers><Layer level="OVERLAY"><FontString parentKey="Text" inherits="GameFontNormal" justifyH="LEFT"/></Layer></Layers>
    <Frames>
      <Frame parentKey="Tooltip" mixin="DefaultTooltipMixin">
        <Scripts><OnLoad method="OnLoad"/></Scripts>
        <Anchors><Anchor point="TOPLEFT"/><Anchor point="BOTTOMRIGHT" relativePoint="BOTTOM" x="-80"/></Anchors>
      </Frame>
    </Frames>
  </Frame>

  <Frame name="BuiltinSettingsRowTemplate" inherits="SettingsListElementTemplate" virtual="true">
    <Size x="280" y="26"/>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Frame name="SettingsCheckboxControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsCheckboxControlMixin" virtual="true"/>
  <Frame name="SettingsSliderControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsSliderControlMixin" virtual="true"/>
  <Frame name="SettingsDropdownControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsDropdownControlMixin" virtual="true"/>
  <Frame name="SettingsColorSwatchControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsColorSwatchControlMixin" virtual="true"/>
  <Frame name="SettingButtonControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsButtonControlMixin" virtual="true"/>
  <Frame name="SettingsCheckboxWithButtonControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsCheckboxWithButtonControlMixin" virtual="true"/>
  <Frame name="SettingsCheckboxSliderControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsCheckboxSliderControlMixin" virtual="true"/>
  <Frame name="SettingsCheckboxDropdownControlTemplate" inherits="BuiltinSettingsRowTemplate" mixin="SettingsCheckboxDropdownControlMixin" virtual="true"/>

  <Button name="BuiltinSettingsCategoryTemplate" inherits="OptionsListButtonTemplate" virtual="true"><Size x="175" y="20"/></Button>

  <Frame name="BuiltinScrollingListTemplate" virtual="true">
    <Frames>
      <Frame parentKey="ScrollBox" inherits="WowScrollBoxList">
        <Anchors><Anchor point="TOPLEFT" y="-50"/><Anchor point="BOTTOMRIGHT" x="-20"/></Anchors>
      </Frame>
      <EventFrame parentKey="ScrollBar" inherits="MinimalScrollBar">
        <Anchors><Anchor point="TOPRIGHT" x="-6" y="-50"/><Anchor point="BOTTOMRIGHT" x="-6"/></Anchors>
      </EventFrame>
    </Frames>
  </Frame>

  <Frame name="SettingsPanel" inherits="SettingsFrameTemplate" mixin="SettingsPanelMixin" parent="UIParent" frameStrata="HIGH" toplevel="true" enableMouse="true" movable="true" resizable="true" hidden="true">
    <Size x="920" y="724"/>
    <Anchors><Anchor point="CENTER"/></Anchors>
    <Layers><Layer level="OVERLAY">
      <FontString parentKey="OutputText" inherits="GameFontNormal"><Anchors><Anchor point="BOTTOM" y="24"/></Anchors></FontString>
    </Layer></Layers>
    <Frames>
      <Button parentKey="CloseButton" inherits="UIPanelButtonTemplate" text="CLOSE">
        <Size x="96" y="22"/>
        <Anchors><Anchor point="BOTTOMRIGHT" x="-16" y="16"/></Anchors>
      </Button>
      <Button parentKey="ApplyButton" inherits="UIPanelButtonTemplate" hidden="true"/>
      <Button parentKey="GameTab" hidden="true"/>
      <Button parentKey="AddOnsTab" hidden="true"/>
      <EditBox parentKey="SearchBox" inherits="SearchBoxTemplate" hidden="true"/>
      <Frame parentKey="CategoryList" inherits="BuiltinScrollingListTemplate">
        <Size x="199" y="0"/>
        <Anchors><Anchor point="TOPLEFT" x="18" y="-26"/><Anchor point="BOTTOMLEFT" x="18" y="46"/></Anchors>
      </Frame>
      <Frame parentKey="Container">
        <Anchors><Anchor point="TOPLEFT" x="233" y="-76"/><Anchor point="BOTTOMRIGHT" x="-22" y="47"/></Anchors>
        <Frames>
          <Frame parentKey="SettingsCanvas" setAllPoints="true"/>
          <Frame parentKey="SettingsList" inherits="BuiltinScrollingListTemplate" setAllPoints="true">
            <Frames>
              <Frame parentKey="Header">
                <Size x="0" y="50"/>
                <Anchors><Anchor point="TOPLEFT"/><Anchor point="TOPRIGHT"/></Anchors>
                <Layers><Layer level="ARTWORK">
                  <FontString parentKey="Title" inherits="GameFontHighlightHuge"><Anchors><Anchor point="LEFT" x="7"/></Anchors></FontString>
                </Layer></Layers>
                <Frames>
                  <Button parentKey="DefaultsButton" inherits="UIPanelButtonTemplate" text="DEFAULTS">
                    <Size x="96" y="22"/>
                    <Anchors><Anchor point="RIGHT" x="-36"/></Anchors>
                  </Button>
                </Frames>
              </Frame>
            </Frames>
          </Frame>
        </Frames>
      </Frame>
    </Frames>
    <Scripts>
      <OnLoad method="OnLoad"/>
      <OnShow method="OnShow"/>
      <OnHide method="OnHide"/>
    </Scripts>
  </Frame>
</Ui>
