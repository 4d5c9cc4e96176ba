<Ui>
  <Frame name="BuiltinTitledTemplate" virtual="true">
    <Size x="338" y="424"/>
    <Frames>
      <Frame parentKey="NineSlice" inherits="NineSlicePanelTemplate"/>
      <Frame parentKey="TitleContainer">
        <Size x="0" y="20"/>
        <Anchors><Anchor point="TOPLEFT" x="58" y="-1"/><Anchor point="TOPRIGHT" x="-24" y="-1"/></Anchors>
        <Layers><Layer level="OVERLAY">
          <FontString name="$parentTitleText" parentKey="TitleText" inherits="GameFontNormal" setAllPoints="true"/>
        </Layer></Layers>
      </Frame>
    </Frames>
  </Frame>

  <Frame name="BuiltinFilledTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND" textureSubLevel="-6">
      <Texture name="$parentBg" parentKey="Bg" inherits="BuiltinPanelFill"/>
      <Texture parentKey="TitleBg" inherits="BuiltinTitleFill"/>
      <Texture parentKey="TopTileStreaks" inherits="BuiltinUndrawn"/>
    </Layer></Layers>
  </Frame>

  <!-- The same look, with a frame for its background. -->
  <Frame name="BuiltinFlatTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND" textureSubLevel="-6"><Texture parentKey="TitleBg" inherits="BuiltinTitleFill"/></Layer></Layers>
    <Frames>
      <Frame name="$parentBg" parentKey="Bg" inherits="FlatPanelBackgroundTemplate" frameLevel="0" setAllPoints="true">
        <Layers><Layer level="BACKGROUND" textureSubLevel="-7"><Texture inherits="BuiltinPanelFill"/></Layer></Layers>
      </Frame>
    </Frames>
  </Frame>

  <Frame name="BuiltinClosableTemplate" virtual="true">
    <Frames><Button name="$parentCloseButton" parentKey="CloseButton" inherits="UIPanelCloseButtonDefaultAnchors"/></Frames>
  </Frame>

  <Frame name="DefaultPanelBaseTemplate" inherits="BuiltinTitledTemplate" mixin="DefaultPanelMixin" virtual="true"/>
  <Frame name="DefaultPanelTemplate" inherits="DefaultPanelBaseTemplate, BuiltinFilledTemplate" virtual="true"/>
  <Frame name="DefaultPanelFlatTemplate" inherits="DefaultPanelBaseTemplate, BuiltinFlatTemplate" virtual="true"/>

  <Frame name="PortraitFrameBaseTemplate" inherits="BuiltinTitledTemplate" mixin="PortraitFrameMixin" virtual="true">
    <Frames>
      <Frame parentKey="PortraitContainer">
        <Size x="1" y="1"/>
        <Anchors><Anchor point="TOPLEFT"/></Anchors>
        <Layers><Layer level="OVERLAY">
          <Texture name="$parentPortrait" parentKey="portrait">
            <Size x="62" y="62"/>
            <Anchors><Anchor point="TOPLEFT" x="-5" y="7"/></Anchors>
          </Texture>
          <MaskTexture parentKey="CircleMask"/>
        </Layer></Layers>
        <Scripts>
          <OnLoad>
            -- The classic flavors have these on the window itself too.
            local window = self:GetParent()
            if WOW_PROJECT_CATACLYSM_CLASSIC then
              window.portrait, window.TitleText = self.portrait, window.TitleContainer.TitleText
            end
          </OnLoad>
        </Scripts>
      </Frame>
    </Frames>
  </Frame>

  <Frame name="PortraitFrameTemplateNoCloseButton" inherits="PortraitFrameBaseTemplate, BuiltinFilledTemplate" virtual="true"/>
  <Frame name="PortraitFrameFlatBaseTemplate" inherits="PortraitFrameBaseTemplate, BuiltinFlatTemplate" virtual="true"/>
  <Frame name="PortraitFrameTexturedBaseTemplate" inherits="PortraitFrameTemplateNoCloseButton" virtual="true"/>
  <Frame name="PortraitFrameTemplate" inherits="PortraitFrameTemplateNoCloseButton, BuiltinClosableTemplate" virtual="true"/>
  <Frame name="PortraitFrameFlatTemplate" inherits="PortraitFrameFlatBaseTemplate, BuiltinClosableTemplate" virtual="true"/>
  <Frame name="PortraitFrameTemplateMinimizable" inherits="PortraitFrameTemplate" virtual="true"/>
  <Frame name="ButtonFrameBaseTemplate" inherits="PortraitFrameTemplate" virtual="true"/>

  <Frame name="ButtonFrameTemplate" inherits="ButtonFrameBaseTemplate" virtual="true">
    <Frames>
      <Frame name="$parentInset" parentKey="Inset" inherits="InsetFrameTemplate" useParentLevel="true">
        <Anchors><Anchor point="TOPLEFT" x="4" y="-60"/><Anchor point="BOTTOMRIGHT" x="-6" y="26"/></Anchors>
      </Frame>
    </Frames>
  </Frame>

  <Frame name="ButtonFrameTemplateMinimizable" inherits="ButtonFrameTemplate" virtual="true"/>

  <Frame name="SimplePanelTemplate" virtual="true">
    <Size x="338" y="424"/>
    <Layers><Layer level="BACKGROUND"><Texture name="$parentBg" parentKey="Bg" inherits="BuiltinPanelFill"/></Layer></Layers>
    <Frames>
      <Frame parentKey="Inset" inherits="InsetFrameTemplate" useParentLevel="true">
        <Anchors><Anchor point="TOPLEFT" x="4" y="-24"/><Anchor point="BOTTOMRIGHT" x="-6" y="26"/></Anchors>
      </Frame>
      <Frame parentKey="NineSlice" inherits="NineSlicePanelTemplate"/>
    </Frames>
  </Frame>

  <Frame name="SettingsFrameTemplate" inherits="BuiltinFlatTemplate" virtual="true">
    <Frames>
      <Frame parentKey="NineSlice" inherits="NineSlicePanelTemplate">
        <Layers><Layer level="OVERLAY">
          <FontString parentKey="Text" inherits="GameFontNormal"><Anchors><Anchor point="TOP" y="-5"/></Anchors></FontString>
        </Layer></Layers>
      </Frame>
      <Button parentKey="ClosePanelButton" inherits="UIPanelCloseButtonDefaultAnchors"/>
    </Frames>
  </Frame>

  <Frame name="BaseBasicFrameTemplate" virtual="true">
    <Layers><Layer level="OVERLAY">
      <Texture parentKey="TopBorder" inherits="BuiltinTopEdge"/>
      <Texture parentKey="BottomBorder" inherits="BuiltinBottomEdge"/>
      <Texture parentKey="LeftBorder" inherits="BuiltinLeftEdge"/>
      <Texture parentKey="RightBorder" inherits="BuiltinRightEdge"/>
      <Texture parentKey="TopLeftCorner" inherits="BuiltinUndrawn"/>
      <Texture parentKey="TopRightCorner" inherits="BuiltinUndrawn"/>
      <Texture parentKey="BotLeftCorner" inherits="BuiltinUndrawn"/>
      <Texture parentKey="BotRightCorner" inherits="BuiltinUndrawn"/>
      <FontString parentKey="TitleText" inherits="GameFontNormal">
        <Anchors><Anchor point="TOP" x="-6" y="-4"/></Anchors>
      </FontString>
    </Layer></Layers>
    <Frames><Button parentKey="CloseButton" inherits="UIPanelCloseButtonDefaultAnchors"/></Frames>
  </Frame>

  <Frame name="BasicFrameTemplate" inherits="BaseBasicFrameTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND" textureSubLevel="-6">
      <Texture parentKey="Bg" inherits="BuiltinPanelFill"/>
      <Texture parentKey="TitleBg" inherits="BuiltinTitleFill"/>
      <Texture parentKey="TopTileStreaks" inherits="BuiltinUndrawn"/>
    </Layer></Layers>
  </Frame>

  <Frame name="BasicFrameTemplateWithInset" inherits="BasicFrameTemplate" virtual="true">
    <Layers>
      <Layer level="BACKGROUND" textureSubLevel="-5">
        <Texture parentKey="InsetBg">
          <Anchors><Anchor point="TOPLEFT" x="4" y="-24"/><Anchor point="BOTTOMRIGHT" x="-6" y="4"/></Anchors>
          <Color r="0.04" g="0.04" b="0.05" a="0.9"/>
        </Texture>
      </Layer>
      <Layer level="BORDER">
        <Texture parentKey="InsetBorderTopLeft" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderTopRight" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderBottomLeft" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderBottomRight" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderTop" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderBottom" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderLeft" inherits="BuiltinUndrawn"/>
        <Texture parentKey="InsetBorderRight" inherits="BuiltinUndrawn"/>
      </Layer>
    </Layers>
  </Frame>

  <Frame name="UIPanelDialogTemplate" virtual="true">
    <Layers>
      <Layer level="BACKGROUND">
        <Texture name="$parentDialogBG" inherits="BuiltinPanelFill"/>
        <Texture name="$parentTitleBG" inherits="BuiltinTitleFill"/>
      </Layer>
      <Layer level="OVERLAY">
        <Texture name="$parentTop" inherits="BuiltinTopEdge"/>
        <Texture name="$parentBottom" inherits="BuiltinBottomEdge"/>
        <Texture name="$parentLeft" inherits="BuiltinLeftEdge"/>
        <Texture name="$parentRight" inherits="BuiltinRightEdge"/>
        <FontString parentKey="Title" inherits="GameFontNormal"><Anchors><Anchor point="TOP" y="-5"/></Anchors></FontString>
      </Layer>
    </Layers>
    <Frames><Button name="$parentClose" inherits="UIPanelCloseButtonDefaultAnchors"/></Frames>
  </Frame>

  <Frame name="DialogHeaderTemplate" mixin="DialogHeaderMixin" virtual="true">
    <Size x="200" y="39"/>
    <Anchors><Anchor point="TOP" y="11"/></Anchors>
    <KeyValues><KeyValue key="headerTextPadding" value="64" type="number"/></KeyValues>
    <Layers><Layer level="ARTWORK">
      <Texture parentKey="LeftBG" inherits="BuiltinLeftSlice, BuiltinControlFill"/>
      <Texture parentKey="RightBG" inherits="BuiltinRightSlice, BuiltinControlFill"/>
      <Texture parentKey="CenterBG" inherits="BuiltinMiddleSlice, BuiltinControlFill"/>
      <FontString parentKey="Text" inherits="GameFontNormal"><Anchors><Anchor point="CENTER"/></Anchors></FontString>
    </Layer></Layers>
    <Scripts><OnLoad method="OnLoad"/></Scripts>
  </Frame>

  <Frame name="PanelDragBarTemplate" mixin="PanelDragBarMixin" enableMouse="true" virtual="true">
    <Scripts>
      <OnLoad>self:RegisterForDrag("LeftButton")</OnLoad>
      <OnDragStart method="OnDragStart"/>
      <OnDragStop method="OnDragStop"/>
    </Scripts>
  </Frame>

  <Button name="PanelResizeButtonTemplate" mixin="PanelResizeButtonMixin" virtual="true">
    <Size x="16" y="16"/>
    <NormalTexture inherits="BuiltinMark, BuiltinBorder"/>
    <PushedTexture inherits="BuiltinMark, BuiltinBorder"/>
    <HighlightTexture/>
    <Scripts>
      <OnMouseDown method="OnMouseDown"/>
      <OnMouseUp method="OnMouseUp"/>
    </Scripts>
  </Button>

  <Frame name="MaximizeMinimizeButtonFrameTemplate" mixin="MaximizeMinimizeButtonFrameMixin" virtual="true">
    <Size x="24" y="24"/>
    <Frames>
      <Button parentKey="MaximizeButton" inherits="BuiltinSmallButtonTemplate" setAllPoints="true" hidden="true">
        <Scripts><OnClick>self:GetParent():Maximize()</OnClick></Scripts>
      </Button>
      <Button parentKey="MinimizeButton" inherits="BuiltinSmallButtonTemplate" setAllPoints="true">
        <Scripts><OnClick>self:GetParent():Minimize()</OnClick></Scripts>
      </Button>
    </Frames>
  </Frame>
</Ui>
