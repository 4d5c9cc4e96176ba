<Ui>
  <EditBox name="InputBoxScriptTemplate" enableMouse="true" virtual="true">
    <Scripts>
      <OnTabPressed function="EditBox_OnTabPressed"/>
      <OnEscapePressed function="EditBox_ClearFocus"/>
      <OnEditFocusLost function="EditBox_ClearHighlight"/>
      <OnEditFocusGained function="EditBox_HighlightText"/>
    </Scripts>
  </EditBox>

  <EditBox name="InputBoxVisualTemplate" virtual="true">
    <Layers><Layer level="BACKGROUND">
      <Texture parentKey="Left" atlas="builtin-field-left">
        <Size x="8" y="20"/>
        <Anchors><Anchor point="LEFT" x="-5"/></Anchors>
      </Texture>
      <Texture parentKey="Right" atlas="builtin-field-right">
        <Size x="8" y="20"/>
        <Anchors><Anchor point="RIGHT"/></Anchors>
      </Texture>
      <Texture parentKey="Middle" atlas="builtin-field-middle">
        <Size x="10" y="20"/>
        <Anchors>
          <Anchor point="LEFT" relativeKey="$parent.Left" relativePoint="RIGHT"/>
          <Anchor point="RIGHT" relativeKey="$parent.Right" relativePoint="LEFT"/>
        </Anchors>
      </Texture>
    </Layer></Layers>
    <FontString inherits="ChatFontNormal"/>
  </EditBox>

  <EditBox name="InputBoxTemplate" inherits="InputBoxScriptTemplate, InputBoxVisualTemplate" virtual="true"/>
  <EditBox name="LargeInputBoxTemplate" inherits="InputBoxTemplate" autoFocus="false" virtual="true"><Size x="134" y="33"/></EditBox>
  <EditBox name="NumericInputBoxTemplate" inherits="InputBoxTemplate" numeric="true" autoFocus="false" virtual="true"/>

  <EditBox name="InputBoxInstructionsTemplate" inherits="InputBoxTemplate" virtual="true">
    <Layers><Layer level="ARTWORK">
      <FontString parentKey="Instructions" inherits="GameFontDisableSmall" justifyH="LEFT">
        <Anchors><Anchor point="TOPLEFT" x="16"/><Anchor point="BOTTOMRIGHT" x="-20"/></Anchors>
      </FontString>
    </Layer></Layers>
    <Scripts><OnTextChanged function="InputBoxInstructions_OnTextChanged"/></Scripts>
  </EditBox>

  <EditBox name="SearchBoxTemplate" inherits="InputBoxInstructionsTemplate" autoFocus="false" virtual="true">
    <Layers><Layer level="OVERLAY">
      <Texture name="$parentSearchIcon" parentKey="searchIcon" atlas="common-search-magnifyingglass">
        <Size x="10" y="10"/>
        <Anchors><Anchor point="LEFT" x="1"/></Anchors>
      </Texture>
    </Layer></Layers>
    <Frames>
      <Button name="$parentClearButton" parentKey="clearButton" hidden="true">
        <Size x="17" y="17"/>
        <Anchors><Anchor point="RIGHT" x="-3"/></Anchors>
        <Layers><Layer level="ARTWORK"><Texture parentKey="Icon" inherits="BuiltinMark" atlas="common-search-clearbutton"/></Layer></Layers>
        <Scripts><OnClick function="SearchBoxTemplateClearButton_OnClick"/></Scripts>
      </Button>
    </Frames>
    <Scripts>
      <OnLoad function="SearchBoxTemplate_OnLoad"/>
      <OnEnterPressed function="EditBox_ClearFocus"/>
      <OnEditFocusLost function="SearchBoxTemplate_OnEditFocusLost"/>
      <OnEditFocusGained function="SearchBoxTemplate_OnEditFocusGained"/>
      <OnTextChanged function="SearchBoxTemplate_OnTextChanged"/>
    </Scripts>
  </EditBox>

  <EditBox name="BagSearchBoxTemplate" inherits="SearchBoxTemplate" letters="15" virtual="true">
    <Size x="96" y="18"/>
    <Scripts><OnTextChanged inherit="prepend">C_Container.SetItemSearch(self:GetText())</OnTextChanged></Scripts>
  </EditBox>

  <ScrollFrame name="InputScrollFrameTemplate" inherits="ScrollFrameTemplate" virtual="true">
    <Layers>
      <Layer level="BACKGROUND"><Texture parentKey="MiddleTex" inherits="BuiltinInsetFill"/></Layer>
      <Layer level="BORDER">
        <Texture parentKey="TopTex" inherits="BuiltinTopEdge"/>
        <Texture parentKey="BottomTex" inherits="BuiltinBottomEdge"/>
        <Texture parentKey="LeftTex" inherits="BuiltinLeftEdge"/>
        <Texture parentKey="RightTex" inherits="BuiltinRightEdge"/>
        <Texture parentKey="TopLeftTex" inherits="BuiltinUndrawn"/>
        <Texture parentKey="TopRightTex" inherits="BuiltinUndrawn"/>
        <Texture parentKey="BottomLeftTex" inherits="BuiltinUndrawn"/>
        <Texture parentKey="BottomRightTex" inherits="BuiltinUndrawn"/>
      </Layer>
      <Layer level="OVERLAY">
        <FontString parentKey="CharCount" inherits="GameFontDisableLarge">
          <Anchors><Anchor point="BOTTOMRIGHT" x="-6"/></Anchors>
        </FontString>
      </Layer>
    </Layers>
    <ScrollChild>
      <EditBox parentKey="EditBox" multiLine="true" autoFocus="false">
        <Size x="1" y="1"/>
        <Layers><Layer level="BORDER">
          <FontString parentKey="Instructions" inherits="GameFontNormalSmall"><Anchors><Anchor point="TOPLEFT"/></Anchors></FontString>
        </Layer></Layers>
        <FontString inherits="GameFontHighlightSmall"/>
        <Scripts>
          <OnTabPressed function="EditBox_OnTabPressed"/>
          <OnTextChanged function="InputScrollFrame_OnTextChanged"/>
          <OnCursorChanged function="ScrollingEdit_OnCursorChanged"/>
          <OnEscapePressed function="EditBox_ClearFocus"/>
        </Scripts>
      </EditBox>
    </ScrollChild>
    <Scripts>
      <OnLoad function="InputScrollFrame_OnLoad"/>
      <OnMouseDown>self.EditBox:SetFocus()</OnMouseDown>
    </Scripts>
  </ScrollFrame>

  <Frame name="ScrollingEditBoxTemplate" mixin="ScrollingEditBoxMixin" virtual="true">
    <Frames>
      <Frame parentKey="ScrollBox" inherits="WowScrollBox" setAllPoints="true">
        <Frames><EventEditBox parentKey="EditBox" multiLine="true" autoFocus="false"><Size x="1" y="1"/></EventEditBox></Frames>
      </Frame>
    </Frames>
    <Scripts>
      <OnLoad method="OnLoad"/>
      <OnMouseDown method="OnMouseDown"/>
    </Scripts>
  </Frame>
</Ui>
