//! Turns the game's generated API documentation into wowlua's tables.
//!
//! The documentation gives signatures and flags, but omits a quarter of the functions and lists
//! some that a flavor lacks. So it is always laid over a base that knows what exists: wowless's
//! data when the built-in tables are refreshed, and a built-in table when a user brings an export.

mod builtin;
mod corrections;
mod docs;
mod draft;
mod literal;
mod merge;
mod survey;
mod wowless;

use std::path::{Path, PathBuf};

use wowlua_api::{Api, Flavor};

pub use crate::builtin::build_builtin_facts;
use crate::docs::Docs;
use crate::merge::Newer;
pub use crate::survey::build_survey;

/// Why an import failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("{}: {message}", path.display())]
    Malformed { path: PathBuf, message: String },
    #[error(
        "{} holds no API documentation; name a copy of the game's UI source, which has it in \
         Interface/AddOns/Blizzard_APIDocumentationGenerated",
        .0.display()
    )]
    NoDocumentation(PathBuf),
    #[error("wowless has no data for {0}")]
    NoProduct(Flavor),
}

/// A flavor's API as a newer copy of the game's UI source documents it.
///
/// The result lives as long as the process, so call this once for each flavor.
pub fn load_export(flavor: Flavor, ui_source: &Path) -> Result<&'static Api, Error> {
    let table = merge::merge(flavor.api(), &Docs::read(ui_source)?, Newer::Docs);
    Ok(open(flavor, table))
}

/// How many files of documentation each flavor's table was made from. Nearly every patch changes that, and
/// counting them is far cheaper than reading them.
fn documentation_files(flavor: Flavor) -> Option<usize> {
    match flavor {
        Flavor::Standard => Some(612),
        Flavor::Mists => Some(533),
        Flavor::Tbc | Flavor::Vanilla => Some(534),
        Flavor::Camelot => None,
    }
}

/// Whether a copy of the UI source documents another patch than the one that the flavor's table was made from.
pub fn is_of_another_patch(flavor: Flavor, ui_source: &Path) -> bool {
    let count = || Some(Docs::files(&Docs::folder_in(ui_source)?).ok()?.len());
    documentation_files(flavor).zip(count()).is_some_and(|(ours, theirs)| ours != theirs)
}

/// The flavor's API with all that such a copy adds, for that copy's code to run on.
pub fn load_additions(flavor: Flavor, ui_source: &Path) -> Result<&'static Api, Error> {
    Ok(open(flavor, merge::merge(flavor.api(), &Docs::read(ui_source)?, Newer::Unknown)))
}

/// The text of a flavor's built-in table, from a copy of the UI source and a checkout of wowless.
pub fn build_table(flavor: Flavor, ui_source: &Path, wowless: &Path) -> Result<String, Error> {
    let docs = Docs::read(ui_source)?;
    let base = open(flavor, wowless::read(flavor, wowless)?.into_text());
    Ok(merge::merge(base, &docs, Newer::Base))
}

fn open(flavor: Flavor, table: String) -> &'static Api {
    Box::leak(Box::new(Api::new(flavor, table.leak())))
}

fn unreadable(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    let path = path.to_owned();
    |source| Error::Read { path, source }
}
