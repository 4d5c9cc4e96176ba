//! The font of a font object, a font string or a frame of text.

use wowlua_ui::{Color, Face, JustifyH, JustifyV, Kind, Named, Ui, WidgetId};
use wowlua_vm::Result;

use crate::widgets::Object;
use crate::widgets::convert::{FontArg, Rgba, Word};
use crate::widgets::declare::{fault, methods};

fn check_height(height: f32) -> Result<f64> {
    if height > 0.0 {
        Ok(height.into())
    } else {
        Err(fault(format!("Invalid fontHeight: {height:.6}, height must be > 0")))
    }
}

/// Whether the font was found. No file is looked for, so only an empty name is not, and changes nothing.
fn set_face(ui: &mut Ui, id: WidgetId, (file, height, flags): (String, f32, Option<String>)) -> Result<bool> {
    let face =
        Face { file: file.into(), height: check_height(height)?, flags: flags.unwrap_or_default().into() };
    let is_found = !face.file.is_empty();
    if is_found {
        ui.restyle(id, |style| style.face = Some(face));
    }
    Ok(is_found)
}

pub(super) fn set_height(ui: &mut Ui, id: WidgetId, height: f32) -> Result<()> {
    let height = check_height(height)?;
    let face = ui.face(id).map(|face| Face { height, ..face.clone() });
    ui.restyle(id, |style| style.face = face);
    Ok(())
}

fn set_font_object(ui: &mut Ui, id: WidgetId, font: Option<FontArg>) -> Result<()> {
    ui.set_font_object(id, font.map(|font| font.0)).map_err(|_| fault("Can't create a font object loop"))
}

methods! {
    kind if kind.has_font() => {
        fn GetFont(ui: &Ui, id) -> (Option<&str>, f64, &str) {
            let face = ui.face(id).filter(|face| !face.file.is_empty());
            face.map_or((None, 0.0, ""), |face| (Some(&face.file), face.height, &face.flags))
        }

        fn GetFontObject(ui: &mut Ui, id) -> Option<Object> {
            match ui[id].kind() {
                Kind::EditBox | Kind::MessageFrame => Some(Object(ui.own_font_object(id))),
                _ => ui.nearest_font_object(id).map(Object),
            }
        }

        fn SetTextColor(ui: &mut Ui, id, color: Rgba) {
            ui.style_mut(id).color = Some(color.color());
        }

        fn GetTextColor(ui: &Ui, id) -> Rgba {
            ui.text_color(id).into()
        }

        fn SetShadowColor(ui: &mut Ui, id, color: Rgba) {
            ui.style_mut(id).shadow_color = Some(color.color());
        }

        fn GetShadowColor(ui: &Ui, id) -> Rgba {
            ui.font_value(id, |style| style.shadow_color).unwrap_or(Color::CLEAR).into()
        }

        fn SetShadowOffset(ui: &mut Ui, id, offset: (f32, f32)) {
            ui.style_mut(id).shadow_offset = Some(offset);
        }

        fn GetShadowOffset(ui: &Ui, id) -> (f32, f32) {
            ui.font_value(id, |style| style.shadow_offset).unwrap_or_default()
        }

        fn SetSpacing(ui: &mut Ui, id, spacing: f32) {
            ui.restyle(id, |style| style.spacing = Some(spacing));
        }

        fn GetSpacing(ui: &Ui, id) -> f32 {
            ui.font_value(id, |style| style.spacing).unwrap_or_default()
        }

        fn SetJustifyH(ui: &mut Ui, id, side: Word<JustifyH>) {
            ui.style_mut(id).justify_h = Some(side.0);
        }

        fn GetJustifyH(ui: &Ui, id) -> &str {
            ui.font_value(id, |style| style.justify_h).unwrap_or_default().name()
        }

        fn SetJustifyV(ui: &mut Ui, id, side: Word<JustifyV>) {
            ui.style_mut(id).justify_v = Some(side.0);
        }

        fn GetJustifyV(ui: &Ui, id) -> &str {
            ui.font_value(id, |style| style.justify_v).unwrap_or_default().name()
        }

        fn SetIndentedWordWrap(ui: &mut Ui, id, indents: bool) {
            ui.style_mut(id).indented_wrap = Some(indents);
        }

        fn GetIndentedWordWrap(ui: &Ui, id) -> bool {
            ui.font_value(id, |style| style.indented_wrap).unwrap_or_default()
        }
    }

    FontString | EditBox => {
        fn SetFont(ui: &mut Ui, id, face: (String, f32, Option<String>)) -> Result<bool> {
            set_face(ui, id, face)
        }
    }

    Font | MessageFrame | SimpleHtml => {
        fn SetFont(ui: &mut Ui, id, face: (String, f32, Option<String>)) -> Result<()> {
            set_face(ui, id, face).map(drop)
        }
    }

    FontString => {
        /// A font string may also be freed from its font object.
        @overloaded
        fn SetFontObject(ui: &mut Ui, id, font: Option<FontArg>) -> Result<()> {
            set_font_object(ui, id, font)
        }
    }

    Font | EditBox | MessageFrame | SimpleHtml => {
        fn SetFontObject(ui: &mut Ui, id, font: FontArg) -> Result<()> {
            set_font_object(ui, id, Some(font))
        }
    }

    Font | FontString => {
        fn SetFontHeight(ui: &mut Ui, id, height: f32) -> Result<()> {
            set_height(ui, id, height)
        }

        fn GetFontHeight(ui: &Ui, id) -> f64 {
            ui.metrics(id).height
        }
    }

    Font => {
        fn CopyFontObject(ui: &mut Ui, id, source: FontArg) {
            ui.copy_font(id, source.0);
        }

        /// One face serves every alphabet.
        fn GetFontObjectForAlphabet(_: &Ui, id) -> Object {
            Object(id)
        }

        fn SetAlpha(ui: &mut Ui, id, alpha: f64) {
            let Color { r, g, b, .. } = ui.text_color(id);
            ui.style_mut(id).color = Some(Color::new(r, g, b, alpha));
        }

        fn GetAlpha(ui: &Ui, id) -> f64 {
            ui.text_color(id).a
        }
    }
}
