<Ui>
  <GameTooltip name="GameTooltipTemplate" inherits="BuiltinGameTooltipTemplate" virtual="true"/>
</Ui>
