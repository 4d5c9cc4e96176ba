//! An emulated World of Warcraft client. It knows nothing of tests or terminals.
//!
//! A [`Session`] owns one VM and the client's [`State`]. [`Client`] is the one set of controls:
//! load, log in, fire events, let time pass, and collect what happened.
//!
//! Natives call back into Lua, and Lua can call any native from there. So no borrow of the state
//! is held across a call into Lua, which includes reading a global: the first read makes it.

mod api;
mod blizzard;
mod builtin;
mod cache;
mod config;
mod errors;
mod events;
mod gaps;
mod globals;
mod handlers;
mod input;
pub mod inspect;
mod loader;
mod login;
mod lua;
mod monitor;
mod records;
mod screenshot;
mod security;
mod session;
mod slash;
mod state;
mod strings;
mod time;
mod trace;
mod widgets;
mod world;
mod xml;

pub use world::Told;
pub use wowlua_addons::Locale;
pub use wowlua_api::Flavor;
pub use wowlua_world::{Restriction, World};

pub use crate::api::{Platform, Support, Unmodelled};
pub use crate::cache::Cache;
pub use crate::config::{Config, Limits};
pub use crate::events::{Args, WatchId};
pub use crate::gaps::{Gap, where_else};
pub use crate::globals::global_names;
pub use crate::input::{BindingOptions, SavedBindings};
pub use crate::loader::{LoadOutcome, SavedVariables, Scope};
pub use crate::lua::{library_aliases, stack_lines};
pub use crate::monitor::{Dispatch, Monitor};
pub use crate::records::{Activity, Cause, Origin, Record, ScriptError, Warning};
pub use crate::screenshot::Shot;
pub use crate::security::{Refusal, RefusalReason, TaintReport};
pub use crate::session::{Client, Session};
pub use crate::state::State;
pub use crate::strings::GlobalStrings;
pub use crate::time::{Clock, FRAME_SECONDS, Moment};
pub use crate::trace::{Birth, Delivery};
pub use crate::widgets::Screen;
