<!-- Its other parts are made when they are first read. -->
<Ui>
  <Button name="NamePlateUnitFrameTemplate" setAllPoints="true" virtual="true">
    <Layers><Layer level="ARTWORK">
      <FontString parentKey="name" inherits="GameFontNormalSmall"><Anchors><Anchor point="BOTTOM" relativePoint="TOP"/></Anchors></FontString>
    </Layer></Layers>
    <Frames>
      <Frame parentKey="HealthBarsContainer" setAllPoints="true">
        <Frames><StatusBar parentKey="healthBar" setAllPoints="true"><BarTexture/></StatusBar></Frames>
      </Frame>
      <Frame parentKey="ClassificationFrame" setAllPoints="true"/>
    </Frames>
  </Button>
</Ui>
