//! The game's API as Lua sees it.
//!
//! The flavor's table says what exists, and gives each function its checks. Behaviour is declared
//! with [`api!`]; whatever has none answers as `unmodelled` describes. Nothing is made for a client
//! until its Lua asks for it.

mod callbacks;
mod census;
mod declare;
mod declared;
mod events;
mod functions;
mod game_data;
mod globals;
mod native;
mod objects;
mod scripts;
mod sheets;
mod signature;
mod unmodelled;
mod values;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use wowlua_vm::FunctionHandle;

pub(crate) use callbacks::{subscribe, unsubscribe_frame};
pub use census::Support;
pub(crate) use declare::{Body, Declaration, OrNothing, api, run_once};
pub(crate) use functions::pure::formatters::Formatter;
pub(crate) use functions::social::chat_windows::chat_kinds;
pub(crate) use game_data::Data;
pub(crate) use globals::{Sight, global, global_names, make_global, namespace};
pub(crate) use objects::{add_methods, is_reserved_key};
pub(crate) use signature::{SECRET_ARGUMENT, Signature};
pub use unmodelled::Unmodelled;
pub(crate) use unmodelled::{answer_empty, note_unmodelled, or_blank};
pub(crate) use values::{copy, literal, structure};

use crate::WatchId;

/// The operating system that the client says it runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Mac,
    Windows,
}

#[derive(Default)]
pub struct State {
    /// Whether a key press or a click is being handled.
    pub(crate) in_hardware_event: Cell<bool>,
    /// Whether `ADDON_RESTRICTION_STATE_CHANGED` is being delivered.
    pub(crate) in_restriction_event: Cell<bool>,
    fakes: RefCell<BTreeMap<&'static str, FunctionHandle>>,
    chat: functions::social::chat_windows::ChatSettings,
    edit_mode: functions::edit_mode::EditMode,
    /// The functions that were made without behaviour.
    stubs: RefCell<Vec<&'static str>>,
    unmodelled_calls: RefCell<unmodelled::Calls>,
    subscriptions: RefCell<Vec<(callbacks::Subscription, WatchId)>>,
}
