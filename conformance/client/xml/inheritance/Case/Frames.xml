<Ui>
  <Frame name="Base" virtual="true" alpha="0.2">
    <Size x="10" y="10"/>
    <Frames><Frame parentArray="Kids"/></Frames>
  </Frame>
  <Frame name="Wide" inherits="Base" virtual="true"><Size x="50"/></Frame>
  <Button name="Tall" inherits="Base" virtual="true" hidden="true"><Size y="70"/></Button>
  <Frame name="Both" inherits="Wide, Tall" hidden="false" alpha="1"/>
  <Frame name="Placed" virtual="true" parent="Both" id="3">
    <Scripts><OnLoad>self.idAtLoad = self:GetID()</OnLoad></Scripts>
  </Frame>
  <Texture name="Small" virtual="true"><Size x="4" y="4"/></Texture>
  <Texture name="Faint" virtual="true" alpha="0.2"/>
  <Font name="CaseFont" font="Fonts\ARIALN.TTF" height="14" outline="NORMAL" virtual="true">
    <Color r="1" g="0" b="0"/>
  </Font>
  <Font name="CaseBigFont" inherits="CaseFont"><FontHeight><AbsValue val="20"/></FontHeight></Font>
  <FontFamily name="CaseFamily" virtual="true">
    <Member alphabet="korean"><Font font="Fonts\2002.TTF" height="9"/></Member>
    <Member alphabet="roman"><Font font="Fonts\FRIZQT__.TTF" height="11"/></Member>
  </FontFamily>
  <Frame name="Texts">
    <Layers><Layer><FontString parentKey="Label" inherits="CaseBigFont" text="CANCEL"/></Layer></Layers>
  </Frame>
  <Frame name="NeedsPartsTemplate" virtual="true">
    <Layers><Layer><Texture parentKey="Fill"/></Layer></Layers>
    <Scripts><OnLoad>self.Fill:Hide()</OnLoad></Scripts>
  </Frame>
  <Frame><Layers><Layer><Texture name="Misfit" inherits="NeedsPartsTemplate"/></Layer></Layers></Frame>
</Ui>
