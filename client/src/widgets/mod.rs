//! Frames and regions as Lua sees them.
//!
//! The rules live in the tree, [`Ui`], which queues the script calls that a change causes. This
//! module gives each widget its table, converts for its methods, and runs those calls.

mod attributes;
mod classes;
mod convert;
mod creation;
mod declare;
mod dispatch;
mod methods;
mod names;
mod objects;
mod properties;
mod screen;
mod scripts;
mod update;

use std::cell::{Cell, Ref, RefCell, RefMut};

use indexmap::IndexMap;
use wowlua_ui::{Ui, WidgetId};
use wowlua_vm::Context;

pub(crate) use self::attributes::store_attribute;
pub(crate) use self::classes::has_script;
pub(crate) use self::convert::{Object, color_table};
pub(crate) use self::creation::{FUNCTIONS as CREATION_FUNCTIONS, Request, create, has_type};
pub(crate) use self::methods::{EVENT_FUNCTIONS, TEXTURE_FUNCTIONS, click};
pub(crate) use self::names::{debug_name, debug_name_of, expand, find_font, name_or_type};
pub(crate) use self::objects::{
    forbid, forbidden_table, id_of, method_of_type, methods_of, partition, private_table, table,
};
pub use self::screen::Screen;
pub(crate) use self::screen::{FUNCTIONS as SCREEN_FUNCTIONS, global, global_names, ui_parent, world_frame};
pub(crate) use self::scripts::{
    Slot, announce_held_sizes, chain, on_event, run_script, script, set_script, settle,
};
pub(crate) use self::update::{is_idle, run_frame};
use crate::Config;

#[derive(Default)]
pub(crate) struct State {
    pub ui: RefCell<Ui>,
    /// How much of the tree's memory has been counted against the limit.
    charged: Cell<usize>,
    /// How many of the tree's steps have been counted against a budget.
    steps: Cell<u64>,
    classes: classes::Classes,
    objects: RefCell<objects::Objects>,
    properties: RefCell<properties::Properties>,
    /// The font objects that have names, in order of creation.
    fonts: RefCell<IndexMap<Box<str>, WidgetId, ahash::RandomState>>,
    /// The game's art that has been asked for its file ID.
    files: RefCell<ahash::HashMap<u32, Box<str>>>,
    roots: screen::Roots,
    is_resizing: Cell<bool>,
    held_sizes: RefCell<scripts::HeldSizes>,
    screen: Cell<Screen>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        let mut ui = Ui::new(config.screen.aspect());
        ui.find_fonts_with(crate::screenshot::font_finder(config));
        Self { ui: RefCell::new(ui), screen: Cell::new(config.screen), ..Self::default() }
    }

    #[inline]
    fn of(cx: Context<'_>) -> &Self {
        &crate::State::of(cx).widgets
    }
}

#[inline]
fn ui(cx: Context<'_>) -> Ref<'_, Ui> {
    State::of(cx).ui.borrow()
}

#[inline]
fn ui_mut(cx: Context<'_>) -> RefMut<'_, Ui> {
    State::of(cx).ui.borrow_mut()
}

fn now(cx: Context<'_>) -> f64 {
    crate::State::of(cx).clock.now()
}
