//! The screen, and the two frames that fill it. Each is made when it is first asked for.

use std::cell::OnceCell;

use wowlua_ui::{Kind, Strata, Ui, WidgetId};
use wowlua_vm::{Result, ValueHandle};

use super::Object;
use crate::api::api;
use crate::{Client, State};

/// The game's window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub dpi_scale: f64,
    /// The player's choice of scale for `UIParent`.
    pub ui_scale: Option<f64>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 1920, height: 1080, dpi_scale: 1.0, ui_scale: None }
    }
}

impl Screen {
    /// `Err` says which field no window of the game could have.
    pub fn check(self) -> std::result::Result<Self, String> {
        let most = wowlua_render::Picture::MOST_SIDE as u32;
        let is_on_slider =
            |steps: f64| (65.0..=115.0).contains(&steps.round()) && (steps - steps.round()).abs() < 1e-6;
        if ![self.width, self.height].iter().all(|side| (1..=most).contains(side)) {
            Err(format!("`width` and `height` are whole numbers from 1 to {most}"))
        } else if !(self.dpi_scale > 0.0 && self.dpi_scale.is_finite()) {
            Err("`dpiScale` is above 0".into())
        } else if self.ui_scale.is_some_and(|scale| !is_on_slider(scale * 100.0)) {
            Err("`uiScale` is 0.65 to 1.15 in steps of 0.01, as on the game's slider".into())
        } else {
            Ok(self)
        }
    }

    pub(super) fn aspect(self) -> f64 {
        f64::from(self.width) / f64::from(self.height.max(1))
    }

    /// The scale of `UIParent`. Unless the player chose one, a unit is a pixel, but the screen is
    /// never under 768 units high.
    pub fn scale(self) -> f64 {
        self.ui_scale.unwrap_or((768.0 * self.dpi_scale / f64::from(self.height)).min(1.0))
    }
}

impl Client<'_> {
    pub fn screen(&self) -> Screen {
        self.state.widgets.screen.get()
    }

    /// Changes the window and the UI scale, as the game's settings do. See [`Screen::check`].
    pub fn set_screen(&self, screen: Screen) -> Result<()> {
        let root = ui_parent(self);
        self.state.widgets.screen.set(screen);
        self.ui().set_screen_aspect(screen.aspect());
        self.ui().set_scale(root, screen.scale());
        self.change_world(|world| world.set_ui_scale(screen.ui_scale))?;
        self.fire_event("DISPLAY_SIZE_CHANGED", ())?;
        self.fire_event("UI_SCALE_CHANGED", ())
    }
}

#[derive(Default)]
pub(super) struct Roots {
    ui_parent: OnceCell<WidgetId>,
    world: OnceCell<WidgetId>,
}

fn make_root(ui: &mut Ui, name: &str, strata: Strata, scale: f64) -> WidgetId {
    let id = ui.create(Kind::Frame, Some(name), None);
    ui.set_all_points(id, None).expect("nothing is anchored to a new frame");
    ui.set_strata(id, strata);
    ui.set_scale(id, scale);
    ui.protect(id);
    id
}

pub(crate) fn ui_parent(client: &Client) -> WidgetId {
    let (state, scale) = (&client.state.widgets, client.screen().scale());
    let make = || make_root(&mut state.ui.borrow_mut(), "UIParent", Strata::Medium, scale);
    *state.roots.ui_parent.get_or_init(make)
}

pub(crate) fn world_frame(client: &Client) -> WidgetId {
    let state = &client.state.widgets;
    *state.roots.world.get_or_init(|| make_root(&mut state.ui.borrow_mut(), "WorldFrame", Strata::World, 1.0))
}

pub(super) fn root_named(client: &Client, name: &str) -> Option<WidgetId> {
    match name {
        "UIParent" => Some(ui_parent(client)),
        "WorldFrame" => Some(world_frame(client)),
        _ => None,
    }
}

pub(crate) fn global(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    Ok(root_named(client, name).map(|id| client.lua.create_value(Object(id))))
}

pub(crate) fn global_names(_: &State, out: &mut Vec<&'static str>) {
    out.extend(["UIParent", "WorldFrame"]);
}

/// The screen's size in the units of `UIParent`.
fn size(client: &Client) -> (f64, f64) {
    let root = ui_parent(client);
    let ui = client.state.widgets.ui.borrow();
    let screen = ui.screen().in_scale(ui.effective_scale(root));
    (screen.width, screen.height)
}

api! {
    fn GetScreenWidth(client: &Client) -> f64 {
        size(client).0
    }

    fn GetScreenHeight(client: &Client) -> f64 {
        size(client).1
    }

    fn GetPhysicalScreenSize(client: &Client) -> (u32, u32) {
        (client.screen().width, client.screen().height)
    }

    fn GetScreenDPIScale(client: &Client) -> f64 {
        client.screen().dpi_scale
    }

    fn C_UI.GetUIParent(client: &Client) -> Object {
        Object(ui_parent(client))
    }

    fn C_UI.GetWorldFrame(client: &Client) -> Object {
        Object(world_frame(client))
    }

    fn GetCursorPosition(state: &State) -> (f64, f64) {
        state.widgets.ui.borrow().cursor()
    }

    fn GetMouseFoci(state: &State) -> Vec<Object> {
        state.widgets.ui.borrow().mouse_foci().iter().copied().map(Object).collect()
    }

    fn GetCurrentKeyBoardFocus(state: &State) -> Option<Object> {
        state.widgets.ui.borrow().keyboard_focus().map(Object)
    }
}
