//! The built-in core of the default UI, as data. Knows nothing of the VM.
//!
//! `ui/` holds its Lua and XML, which the build indexes by the names that they define. `facts/` holds
//! what the importer learnt of the game: constants, colours, fonts, strings, and which flavor has
//! which name. All of it is sorted, so a look-up reads a few lines and nothing is set up beforehand.

pub mod facts;
mod index;
pub mod outline;
pub mod strings;
pub mod survey;

use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use index::{Definition, FILES, File, Unit, all_definitions, definitions, find, parents_of};

/// Whether our Lua stores anything under this key, as in `self.key = …` or `self.key, self.other = …`.
pub fn assigns(key: &str) -> bool {
    static KEYS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let lines = FILES.iter().flat_map(|file| file.source.lines());
        let targets = lines.flat_map(|line| line.split(" = ").zip(line.matches(" = ")).map(|it| it.0));
        targets
            .flat_map(|list| list.split(", "))
            .filter_map(|target| Some(target.rsplit_once('.')?.1))
            .collect()
    });
    KEYS.contains(key)
}

/// Whether our Lua reads or writes a field of this name.
pub fn mentions(key: &str) -> bool {
    static KEYS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let after_dots = FILES.iter().flat_map(|file| file.source.split('.').skip(1));
        after_dots.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
    });
    KEYS.contains(key)
}

/// Every global that a flavor's built-in UI has, apart from its strings and the children of its frames.
pub fn global_names(flavor: wowlua_api::Flavor) -> impl Iterator<Item = &'static str> {
    let defined = definitions(flavor).filter(|definition| definition.is_global());
    defined.map(|definition| definition.name).chain(facts::names(flavor))
}
