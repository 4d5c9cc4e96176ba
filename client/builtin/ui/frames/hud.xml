<!-- Parts of the default UI that addons anchor to, reparent or hook by their scripts. They are empty frames. -->
<Ui>
  <Frame name="ObjectiveTrackerFrame" parent="UIParent" frameStrata="LOW">
    <Size x="260" y="400"/>
    <Anchors><Anchor point="TOPRIGHT" x="-85" y="-275"/></Anchors>
    <Frames><Frame parentKey="Header"/></Frames>
  </Frame>
  <Frame name="WatchFrame" parent="UIParent" frameStrata="LOW">
    <Size x="204" y="400"/>
    <Anchors><Anchor point="TOPRIGHT" x="-85" y="-275"/></Anchors>
  </Frame>
  <Frame name="QuestWatchFrame" parent="UIParent" frameStrata="LOW" hidden="true">
    <Size x="280" y="1"/>
    <Anchors><Anchor point="TOPRIGHT" x="-85" y="-275"/></Anchors>
  </Frame>
  <Frame name="BuffFrame" parent="UIParent" frameStrata="LOW">
    <Size x="400" y="135"/>
    <Anchors><Anchor point="TOPRIGHT" x="-255" y="-10"/></Anchors>
  </Frame>
  <Frame name="DebuffFrame" parent="UIParent" frameStrata="LOW"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="DurabilityFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="VehicleSeatIndicator" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="TotemFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="PlayerPowerBarAlt" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <StatusBar name="MonkStaggerBar" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></StatusBar>
  <Frame name="AlertFrame" mixin="BuiltinAlertContainerMixin" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="BossBanner" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="TimerTracker" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ZoneTextFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <MovieFrame name="MovieFrame" setAllPoints="true" hidden="true"/>
  <Frame name="CinematicFrame" setAllPoints="true" hidden="true"/>
  <Frame name="ArenaEnemyMatchFramesContainer" parent="UIParent" hidden="true">
    <Scripts><OnLoad>self.UnitFrames = {}</OnLoad></Scripts>
  </Frame>
  <Frame name="ComboFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="CompactRaidFrameContainer" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="CompactRaidFrameManager" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="DamageMeter" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ExtraAbilityContainer" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ExtraActionBarFrame" parent="UIParent" hidden="true">
    <Frames>
      <CheckButton name="ExtraActionButton1" parentKey="button" inherits="ActionButtonTemplate, SecureActionButtonTemplate">
        <Layers><Layer level="OVERLAY"><Texture parentKey="style"/></Layer></Layers>
      </CheckButton>
    </Frames>
  </Frame>
  <Frame name="GhostFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="TalkingHeadFrame" parent="UIParent" hidden="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ZoneAbilityFrame" parent="UIParent" hidden="true">
    <Layers><Layer level="OVERLAY"><Texture parentKey="Style"/></Layer></Layers>
  </Frame>
  <Frame name="ActionBarController" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ActionBarActionEventsFrame" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="ActionBarButtonEventsFrame" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="MicroButtonAndBagsBar" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="NamePlateDriverFrame" parent="UIParent"><Anchors><Anchor point="CENTER"/></Anchors></Frame>
  <Frame name="StatusTrackingBarManager" parent="UIParent">
    <Frames>
      <Frame name="MainStatusTrackingBarContainer" parentKey="MainStatusTrackingBarContainer"/>
      <Frame name="SecondaryStatusTrackingBarContainer" parentKey="SecondaryStatusTrackingBarContainer"/>
    </Frames>
  </Frame>
  <Button name="MainMenuBarVehicleLeaveButton" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="QueueStatusButton" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="GameTimeFrame" parent="MinimapCluster"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="Boss1TargetFrame" inherits="SecureUnitButtonTemplate" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="Boss2TargetFrame" inherits="SecureUnitButtonTemplate" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="Boss3TargetFrame" inherits="SecureUnitButtonTemplate" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="Boss4TargetFrame" inherits="SecureUnitButtonTemplate" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
  <Button name="Boss5TargetFrame" inherits="SecureUnitButtonTemplate" parent="UIParent" hidden="true"><Anchors><Anchor point="TOPRIGHT"/></Anchors></Button>
</Ui>
