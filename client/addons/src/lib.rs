//! Finds addons, reads their TOC files and decides what loads in which order. No Lua runs here.
//!
//! A [`Package`] is an addon's folder with the addons around it. For one flavor and locale it
//! gives a [`Catalog`]: the `Interface/AddOns` tree as that client sees it, shared by all clients
//! of a run. A [`BlizzardUi`] adds the game's own addons to it. Each client keeps its own [`Roster`] of what is enabled and loaded.

mod blizzard;
mod catalog;
mod files;
mod folder;
mod game;
mod locale;
mod package;
mod path;
mod pkgmeta;
mod roster;
mod toc;

pub use blizzard::{BlizzardUi, UI_SOURCE_PLACES, UiError};
pub use catalog::{Addon, Catalog, FAILS_VERSION_CHECK, FileError, LACKS_EXTERNALS, Role};
pub use files::{DiskFiles, Entry, Files, MemoryFiles};
pub use locale::{Locale, UnknownLocale};
pub use package::{Package, PackageError};
pub use path::AddonPath;
pub use roster::{AddonId, Blocker, Choices, Progress, Roster};
pub use toc::{BlizzardToc, Environment, Toc, TocFile};
