<Ui>
  <GameTooltip name="SharedTooltipArtTemplate" frameStrata="TOOLTIP" hidden="true" virtual="true">
    <Frames><Frame parentKey="NineSlice" inherits="NineSlicePanelTemplate"/></Frames>
    <Layers><Layer level="ARTWORK">
      <FontString name="$parentTextLeft1" parentKey="TextLeft1" inherits="GameTooltipHeaderText" hidden="true"/>
      <FontString name="$parentTextRight1" parentKey="TextRight1" inherits="GameTooltipHeaderText" hidden="true"/>
      <FontString name="$parentTextLeft2" parentKey="TextLeft2" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight2" parentKey="TextRight2" inherits="GameTooltipText" hidden="true"/>
      <Texture name="$parentTexture1" hidden="true"/>
      <Texture name="$parentTexture2" hidden="true"/>
      <Texture name="$parentTexture3" hidden="true"/>
    </Layer></Layers>
  </GameTooltip>

  <GameTooltip name="SharedTooltipTemplate" inherits="SharedTooltipArtTemplate" virtual="true">
    <Scripts><OnLoad function="SharedTooltip_OnLoad"/></Scripts>
  </GameTooltip>

  <GameTooltip name="SharedNoHeaderTooltipTemplate" inherits="SharedTooltipTemplate" virtual="true"/>

  <GameTooltip name="BuiltinGameTooltipTemplate" inherits="SharedTooltipTemplate" mixin="BuiltinTooltipMixin" virtual="true">
    <Frames>
      <StatusBar name="$parentStatusBar" parentKey="StatusBar" hidden="true">
        <Size x="0" y="8"/>
        <Anchors>
          <Anchor point="TOPLEFT" relativePoint="BOTTOMLEFT" x="2" y="-1"/>
          <Anchor point="TOPRIGHT" relativePoint="BOTTOMRIGHT" x="-2" y="-1"/>
        </Anchors>
        <BarTexture name="$parentTexture"><Color r="0" g="1" b="0"/></BarTexture>
      </StatusBar>
    </Frames>
    <Scripts>
      <OnLoad function="GameTooltip_OnLoad"/>
      <OnHide function="GameTooltip_OnHide"/>
      <OnTooltipCleared>self.primaryInfo, self.hasMoney = nil, nil</OnTooltipCleared>
    </Scripts>
  </GameTooltip>

  <GameTooltip name="ShoppingTooltipTemplate" inherits="GameTooltipTemplate" virtual="true"/>
</Ui>
