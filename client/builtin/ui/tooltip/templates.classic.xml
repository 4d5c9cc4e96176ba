<!-- Addons that scan a tooltip count on its first eight lines, filled or not. -->
<Ui>
  <GameTooltip name="GameTooltipTemplate" inherits="BuiltinGameTooltipTemplate" mixin="TooltipBackdropTemplateMixin" virtual="true">
    <Layers><Layer level="ARTWORK">
      <FontString name="$parentTextLeft3" parentKey="TextLeft3" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight3" parentKey="TextRight3" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextLeft4" parentKey="TextLeft4" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight4" parentKey="TextRight4" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextLeft5" parentKey="TextLeft5" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight5" parentKey="TextRight5" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextLeft6" parentKey="TextLeft6" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight6" parentKey="TextRight6" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextLeft7" parentKey="TextLeft7" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight7" parentKey="TextRight7" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextLeft8" parentKey="TextLeft8" inherits="GameTooltipText" hidden="true"/>
      <FontString name="$parentTextRight8" parentKey="TextRight8" inherits="GameTooltipText" hidden="true"/>
    </Layer></Layers>
  </GameTooltip>
</Ui>
