<Ui>
  <EditBox name="BuiltinCoinBoxTemplate" inherits="InputBoxTemplate" numeric="true" autoFocus="false" virtual="true">
    <Size x="48" y="20"/>
    <Scripts><OnTextChanged>FunctionUtil.SafeInvokeMethod(self:GetParent(), "onValueChangedFunc")</OnTextChanged></Scripts>
  </EditBox>

  <Frame name="MoneyInputFrameTemplate" virtual="true">
    <Size x="176" y="18"/>
    <Frames>
      <EditBox name="$parentGold" parentKey="gold" inherits="BuiltinCoinBoxTemplate" letters="7">
        <Size x="70" y="20"/>
        <Anchors><Anchor point="LEFT"/></Anchors>
      </EditBox>
      <EditBox name="$parentSilver" parentKey="silver" inherits="BuiltinCoinBoxTemplate" letters="2">
        <Anchors><Anchor point="RIGHT" x="-53"/></Anchors>
      </EditBox>
      <EditBox name="$parentCopper" parentKey="copper" inherits="BuiltinCoinBoxTemplate" letters="2">
        <Anchors><Anchor point="RIGHT"/></Anchors>
      </EditBox>
    </Frames>
  </Frame>

  <EditBox name="LargeMoneyInputBoxTemplate" inherits="LargeInputBoxTemplate" mixin="LargeMoneyInputBoxMixin" numeric="true" virtual="true">
    <Layers><Layer level="OVERLAY">
      <Texture parentKey="Icon" inherits="BuiltinUndrawn"/>
      <FontString parentKey="Text" inherits="GameFontHighlight"/>
    </Layer></Layers>
    <Scripts><OnTextChanged>FunctionUtil.SafeInvokeMethod(self:GetParent(), "OnAmountChanged")</OnTextChanged></Scripts>
  </EditBox>

  <Frame name="LargeMoneyInputFrameTemplate" mixin="LargeMoneyInputFrameMixin" virtual="true">
    <Frames>
      <EditBox parentKey="CopperBox" inherits="LargeMoneyInputBoxTemplate" letters="2">
        <Size x="50" y="0"/>
        <Anchors><Anchor point="TOPRIGHT"/><Anchor point="BOTTOMRIGHT"/></Anchors>
      </EditBox>
      <EditBox parentKey="SilverBox" inherits="LargeMoneyInputBoxTemplate" letters="2">
        <Size x="50" y="0"/>
        <Anchors><Anchor point="TOPRIGHT" x="-56"/><Anchor point="BOTTOMRIGHT" x="-56"/></Anchors>
      </EditBox>
      <EditBox parentKey="GoldBox" inherits="LargeMoneyInputBoxTemplate" letters="7">
        <Anchors><Anchor point="TOPLEFT"/><Anchor point="BOTTOMRIGHT" x="-112"/></Anchors>
      </EditBox>
    </Frames>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Button name="BuiltinCoinTemplate" enableMouse="false" virtual="true">
    <Size x="40" y="13"/>
    <ButtonText name="$parentText" parentKey="Text"><Anchors><Anchor point="RIGHT" x="-13"/></Anchors></ButtonText>
    <NormalFont style="NumberFontNormalRight"/>
    <NormalTexture/>
  </Button>

  <Frame name="SmallMoneyFrameTemplate" virtual="true">
    <Size x="128" y="13"/>
    <Frames>
      <Button name="$parentGoldButton" parentKey="GoldButton" inherits="BuiltinCoinTemplate">
        <Anchors><Anchor point="RIGHT" x="-80"/></Anchors>
      </Button>
      <Button name="$parentSilverButton" parentKey="SilverButton" inherits="BuiltinCoinTemplate">
        <Anchors><Anchor point="RIGHT" x="-40"/></Anchors>
      </Button>
      <Button name="$parentCopperButton" parentKey="CopperButton" inherits="BuiltinCoinTemplate">
        <Anchors><Anchor point="RIGHT"/></Anchors>
      </Button>
    </Frames>
  </Frame>

  <Frame name="MoneyFrameTemplate" inherits="SmallMoneyFrameTemplate" virtual="true"/>
</Ui>
