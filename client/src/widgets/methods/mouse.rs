//! Which input a region takes, and moving and sizing frames with the mouse.

use std::ops::IndexMut;

use wowlua_ui::{ButtonSet, Insets, MouseButton, Named, Point, ResizeBounds};
use wowlua_vm::{Result, Variadic};

use crate::widgets::convert::{Edges, Word};
use crate::widgets::declare::{fault, methods};

/// Names that are no button's are passed over.
fn buttons(names: Variadic<Option<&[u8]>>) -> ButtonSet {
    let known = names.0.into_iter().flatten().filter_map(MouseButton::parse);
    known.fold(ButtonSet::default(), |set, button| set.union(button.into()))
}

methods! {
    kind if kind.is_region() => {
        fields of index_mut {
            SetMouseClickEnabled, IsMouseClickEnabled: mouse.clicks;
            SetMouseMotionEnabled, IsMouseMotionEnabled: mouse.motion;
            EnableMouseWheel, IsMouseWheelEnabled: mouse.wheel;
            SetPropagateMouseClicks, CanPropagateMouseClicks: mouse.propagates_clicks;
            SetPropagateMouseMotion, CanPropagateMouseMotion: mouse.propagates_motion;
        }

        fn EnableMouse(ui: &mut Ui, id, enabled: bool) {
            (ui[id].mouse.clicks, ui[id].mouse.motion) = (enabled, enabled);
            ui.disturb_mouse();
        }

        fn EnableMouseMotion(ui: &mut Ui, id, enabled: bool) {
            ui[id].mouse.motion = enabled;
            ui.disturb_mouse();
        }

        fn IsMouseEnabled(ui: &Ui, id) -> bool {
            ui[id].mouse.clicks || ui[id].mouse.motion
        }

        fn SetPassThroughButtons(ui: &mut Ui, id, names: Variadic<Option<&[u8]>>) {
            ui[id].mouse.pass_through = buttons(names);
        }

        fn ShouldButtonPassThrough(ui: &Ui, id, name: &[u8]) -> bool {
            MouseButton::parse(name).is_some_and(|button| ui[id].mouse.pass_through.contains(button))
        }

        /// Each offset moves its edge up or to the right.
        fn IsMouseOver(
            ui: &mut Ui,
            id,
            offsets: (Option<f64>, Option<f64>, Option<f64>, Option<f64>),
        ) -> bool {
            let [top, bottom, left, right] = <[_; 4]>::from(offsets).map(Option::unwrap_or_default);
            let insets = Insets { left, right: -right, top: -top, bottom };
            ui.screen_rect(id)
                .is_some_and(|rect| rect.inset(insets, ui.effective_scale(id)).contains(ui.cursor()))
        }

        fn IsMouseMotionFocus(ui: &Ui, id) -> bool {
            ui.mouse_foci().contains(&id)
        }

        fn IsDragging(ui: &Ui, id) -> bool {
            ui.grabbed_frame() == Some(id)
        }
    }

    kind if kind.is_frame() => {
        fields of frame_mut {
            SetMovable, IsMovable: movable;
            SetResizable, IsResizable: resizable;
            EnableKeyboard, IsKeyboardEnabled: keyboard;
            SetPropagateKeyboardInput, GetPropagateKeyboardInput: propagates_keyboard;
        }

        fn RegisterForDrag(ui: &mut Ui, id, names: Variadic<Option<&[u8]>>) {
            ui.frame_mut(id).drag_buttons = buttons(names);
        }

        fn SetHitRectInsets(ui: &mut Ui, id, insets: Edges) {
            ui.frame_mut(id).hit_insets = insets.0;
        }

        fn GetHitRectInsets(ui: &Ui, id) -> Edges {
            Edges(ui.frame(id).hit_insets)
        }

        fn StartMoving(ui: &mut Ui, id) -> Result<()> {
            if !ui.frame(id).movable {
                return Err(fault("Frame is not movable"));
            }
            ui.grab(id, None);
            Ok(())
        }

        fn StartSizing(ui: &mut Ui, id, grip: Option<Word<Point>>) -> Result<()> {
            if !ui.frame(id).resizable {
                return Err(fault("Frame is not resizable"));
            }
            ui.grab(id, Some(grip.map_or(Point::BottomRight, |grip| grip.0)));
            Ok(())
        }

        fn StopMovingOrSizing(ui: &mut Ui, id) {
            ui.release(id);
        }

        fn SetUserPlaced(client: &Client, id, placed: bool) -> Result<()> {
            let mut ui = client.ui();
            let frame = ui.frame_mut(id);
            // The built-in UI does not say which of the game's frames can be moved.
            if !frame.movable && !frame.resizable && !client.state.builtin.is_maker_of(id) {
                return Err(fault("Frame is not movable or resizable"));
            }
            frame.user_placed = placed;
            Ok(())
        }

        fn IsUserPlaced(ui: &Ui, id) -> bool {
            ui.frame(id).user_placed
        }

        fn SetResizeBounds(
            ui: &mut Ui,
            id,
            min: (f64, f64),
            max_width: Option<f64>,
            max_height: Option<f64>,
        ) {
            let max = (max_width.unwrap_or(0.0), max_height.unwrap_or(0.0));
            ui.frame_mut(id).resize_bounds = ResizeBounds { min, max };
        }

        fn GetResizeBounds(ui: &Ui, id) -> ((f64, f64), (f64, f64)) {
            let ResizeBounds { min, max } = ui.frame(id).resize_bounds;
            (min, max)
        }
    }
}
