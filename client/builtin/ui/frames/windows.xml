<!-- The windows of the default UI, closed and empty, for addons to hook and anchor to. -->
<Ui>
  <Frame name="BuiltinWindowTemplate" inherits="ButtonFrameTemplate" movable="true" hidden="true" virtual="true">
    <Anchors><Anchor point="TOPLEFT" x="16" y="-116"/></Anchors>
  </Frame>

  <Frame name="BuiltinBagTemplate" inherits="PortraitFrameBaseTemplate, BuiltinFlatTemplate, BuiltinClosableTemplate" movable="true" hidden="true" virtual="true">
    <Anchors><Anchor point="TOPLEFT" x="16" y="-116"/></Anchors>
  </Frame>

  <Frame name="BuiltinDialogTemplate" hidden="true" virtual="true"><Anchors><Anchor point="CENTER"/></Anchors></Frame>

  <Button name="BuiltinPaperDollSlotTemplate" inherits="BuiltinItemTemplate" virtual="true">
    <Anchors><Anchor point="TOPLEFT"/></Anchors>
  </Button>

  <Frame name="BankFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="CharacterFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="FriendsFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="GossipFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="LootFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="MailFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="MerchantFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="PVEFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="QuestFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="QuestLogFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="SpellBookFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>
  <Frame name="TradeFrame" inherits="BuiltinWindowTemplate" parent="UIParent"/>

  <ScrollFrame name="QuestLogListScrollFrame" inherits="FauxScrollFrameTemplate" parent="UIParent" hidden="true"/>
  <Frame name="BankPanel" parent="BankFrame" setAllPoints="true" hidden="true"/>
  <Frame name="PaperDollFrame" parent="CharacterFrame" setAllPoints="true"/>
  <Frame name="InboxFrame" parent="MailFrame" setAllPoints="true"/>
  <Frame name="SendMailFrame" parent="MailFrame" setAllPoints="true" hidden="true"/>
  <Frame name="OpenMailFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="LFGListFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="QuestFrameDetailPanel" parent="QuestFrame" setAllPoints="true" hidden="true"/>
  <Frame name="QuestFrameGreetingPanel" parent="QuestFrame" setAllPoints="true" hidden="true"/>
  <Frame name="QuestFrameProgressPanel" parent="QuestFrame" setAllPoints="true" hidden="true"/>
  <Frame name="QuestFrameRewardPanel" parent="QuestFrame" setAllPoints="true" hidden="true"/>

  <Frame name="ContainerFrameContainer" parent="UIParent" setAllPoints="true">
    <Scripts><OnLoad>
      self.ContainerFrames = { ContainerFrame1, ContainerFrame2, ContainerFrame3, ContainerFrame4, ContainerFrame5, ContainerFrame6 }
    </OnLoad></Scripts>
  </Frame>
  <Frame name="ContainerFrameCombinedBags" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame1" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame2" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame3" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame4" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame5" inherits="BuiltinBagTemplate" parent="UIParent"/>
  <Frame name="ContainerFrame6" inherits="BuiltinBagTemplate" parent="UIParent"/>

  <Frame name="GameMenuFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="PetBattleFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="PetBattlePrimaryAbilityTooltip" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="PVPMatchResults" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="QueueStatusFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="ReportFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="RolePollPopup" inherits="BuiltinDialogTemplate" parent="UIParent"/>
  <Frame name="StackSplitFrame" inherits="BuiltinDialogTemplate" parent="UIParent"/>

  <Button name="CharacterHeadSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="1"/>
  <Button name="CharacterNeckSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="2"/>
  <Button name="CharacterShoulderSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="3"/>
  <Button name="CharacterBackSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="15"/>
  <Button name="CharacterChestSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="5"/>
  <Button name="CharacterShirtSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="4"/>
  <Button name="CharacterTabardSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="19"/>
  <Button name="CharacterWristSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="9"/>
  <Button name="CharacterHandsSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="10"/>
  <Button name="CharacterWaistSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="6"/>
  <Button name="CharacterLegsSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="7"/>
  <Button name="CharacterFeetSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="8"/>
  <Button name="CharacterFinger0Slot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="11"/>
  <Button name="CharacterFinger1Slot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="12"/>
  <Button name="CharacterTrinket0Slot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="13"/>
  <Button name="CharacterTrinket1Slot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="14"/>
  <Button name="CharacterMainHandSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="16"/>
  <Button name="CharacterSecondaryHandSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="17"/>
  <Button name="CharacterRangedSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="18"/>
  <Button name="CharacterAmmoSlot" inherits="BuiltinPaperDollSlotTemplate" parent="PaperDollFrame" id="0"/>
</Ui>
