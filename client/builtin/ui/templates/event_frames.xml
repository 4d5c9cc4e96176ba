<!-- Frame types that announce their scripts through a callback registry. -->
<Ui>
  <Frame name="EventFrame" mixin="EventFrameMixin" intrinsic="true">
    <Scripts>
      <OnLoad method="OnLoad_Intrinsic" intrinsicOrder="precall"/>
      <OnShow method="OnShow_Intrinsic" intrinsicOrder="precall"/>
      <OnHide method="OnHide_Intrinsic" intrinsicOrder="precall"/>
      <OnSizeChanged method="OnSizeChanged_Intrinsic" intrinsicOrder="precall"/>
    </Scripts>
  </Frame>

  <Button name="EventButton" mixin="EventButtonMixin" intrinsic="true">
    <Scripts>
      <OnLoad method="OnLoad_Intrinsic" intrinsicOrder="precall"/>
      <OnClick method="OnClick_Intrinsic" intrinsicOrder="precall"/>
      <OnEnter method="OnEnter_Intrinsic" intrinsicOrder="precall"/>
      <OnLeave method="OnLeave_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseDown method="OnMouseDown_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseUp method="OnMouseUp_Intrinsic" intrinsicOrder="precall"/>
      <OnSizeChanged method="OnSizeChanged_Intrinsic" intrinsicOrder="precall"/>
    </Scripts>
  </Button>

  <EditBox name="EventEditBox" mixin="EventEditBoxMixin" intrinsic="true">
    <Scripts>
      <OnLoad method="OnLoad_Intrinsic" intrinsicOrder="precall"/>
      <OnTextChanged method="OnTextChanged_Intrinsic" intrinsicOrder="precall"/>
      <OnEnterPressed method="OnEnterPressed_Intrinsic" intrinsicOrder="precall"/>
      <OnEscapePressed method="OnEscapePressed_Intrinsic" intrinsicOrder="precall"/>
      <OnTabPressed method="OnTabPressed_Intrinsic" intrinsicOrder="precall"/>
      <OnCursorChanged method="OnCursorChanged_Intrinsic" intrinsicOrder="precall"/>
      <OnKeyDown method="OnKeyDown_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseDown method="OnMouseDown_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseUp method="OnMouseUp_Intrinsic" intrinsicOrder="precall"/>
      <OnEditFocusGained method="OnEditFocusGained_Intrinsic" intrinsicOrder="precall"/>
      <OnEditFocusLost method="OnEditFocusLost_Intrinsic" intrinsicOrder="precall"/>
    </Scripts>
  </EditBox>

  <ScrollFrame name="EventScrollFrame" mixin="EventScrollFrameMixin" intrinsic="true">
    <Scripts>
      <OnLoad method="OnLoad_Intrinsic" intrinsicOrder="precall"/>
      <OnHorizontalScroll method="OnHorizontalScroll_Intrinsic" intrinsicOrder="precall"/>
      <OnVerticalScroll method="OnVerticalScroll_Intrinsic" intrinsicOrder="precall"/>
      <OnScrollRangeChanged method="OnScrollRangeChanged_Intrinsic" intrinsicOrder="precall"/>
      <OnMouseWheel method="OnMouseWheel_Intrinsic" intrinsicOrder="precall"/>
      <OnSizeChanged method="OnSizeChanged_Intrinsic" intrinsicOrder="precall"/>
    </Scripts>
  </ScrollFrame>
</Ui>
