//! Whether and how a region shows, and whether it is protected.

use std::ops::IndexMut;

use wowlua_ui::{DrawLayer, Kind, Named};
use wowlua_vm::{Error, Result};

use crate::widgets::convert::Word;
use crate::widgets::declare::{bad_argument, methods};
use crate::widgets::dispatch::aspects;
use crate::widgets::properties::stored;
use crate::widgets::{name_or_type, ui, ui_mut};
use crate::{State, security};

/// A sublevel of a draw layer, given as the argument at `position`.
pub(super) fn sublevel(given: Option<i32>, position: usize) -> Result<i8> {
    match given.unwrap_or(0) {
        sublevel @ -8..=7 => Ok(sublevel as i8),
        _ => Err(bad_argument(position)),
    }
}

fn can_change(cx: wowlua_vm::Context<'_>, id: wowlua_ui::WidgetId) -> bool {
    cx.is_secure() || !security::in_lockdown(State::of(cx)) || !ui_mut(cx).is_protected(id)
}

methods! {
    kind if kind.is_region() || kind == Actor => {
        fn Show(ui: &mut Ui, id) {
            ui.set_shown(id, true);
        }

        fn Hide(ui: &mut Ui, id) {
            ui.set_shown(id, false);
        }

        fn SetShown(ui: &mut Ui, id, shown: bool) {
            ui.set_shown(id, shown);
        }

        fn IsShown(ui: &Ui, id) -> bool {
            ui[id].is_shown()
        }

        fn IsVisible(ui: &Ui, id) -> bool {
            ui[id].is_visible()
        }

        fn SetAlpha(ui: &mut Ui, id, alpha: f64) {
            ui.set_alpha(id, alpha);
        }

        fn GetAlpha(ui: &Ui, id) -> f64 {
            ui[id].alpha()
        }
    }

    kind if kind.is_region() => {
        fields of index_mut { SetIgnoreParentAlpha, IsIgnoringParentAlpha: ignores_parent_alpha; }

        fn SetAlphaFromBoolean(ui: &mut Ui, id, value: bool, if_true: Option<f64>, if_false: Option<f64>) {
            ui.set_alpha(id, if value { if_true.unwrap_or(1.0) } else { if_false.unwrap_or(0.0) });
        }

        fn GetEffectiveAlpha(cx: Context<'gc>, id) -> Result<f64> {
            let (ui, alpha) = (ui(cx), || aspects(State::of(cx).config.api, ["Alpha"]));
            let mut held = ui.lineage(id).map(|id| ui[id].secret_aspects);
            if !cx.is_secure() && held.any(|held| held != 0 && held & alpha() != 0) {
                let name = name_or_type(&ui, id);
                return Err(Error::secret(format!("{name}:GetEffectiveAlpha(): Cannot read a secret alpha")));
            }
            Ok(ui.effective_alpha(id))
        }

        fn IsCollapsed(cx: Context<'gc>, id) -> bool {
            !ui(cx)[id].is_visible()
                && stored(cx, id, "SetCollapsesLayout").is_some_and(|value| value.is_truthy())
        }

        fn IsObjectLoaded(_: &Ui, _) -> bool {
            true
        }

        fn IsProtected(ui: &mut Ui, id) -> (bool, bool) {
            (ui.is_protected(id), ui.is_explicitly_protected(id))
        }

        fn CanChangeProtectedState(cx: Context<'gc>, id) -> bool {
            can_change(cx, id)
        }

        fn CanChangeAttribute(cx: Context<'gc>, id) -> bool {
            can_change(cx, id)
        }
    }

    kind if kind.is_layered() => {
        fn SetDrawLayer(ui: &mut Ui, id, layer: Word<DrawLayer>, level: Option<i32>) -> Result<()> {
            // A font string takes any sublevel. Unconfirmed, but addons give one 8 as they load.
            let level = if ui[id].kind() == Kind::FontString { level.map(|it| it.clamp(-8, 7)) } else { level };
            ui[id].layer = (layer.0, sublevel(level, 3)?);
            Ok(())
        }

        fn GetDrawLayer(ui: &Ui, id) -> (&str, i8) {
            (ui[id].layer.0.name(), ui[id].layer.1)
        }
    }
}
