//! Tells where the game has a name that an error finds missing, since the next patch or another flavor often lacks one.

use wowlua_api::Flavor;
use wowlua_builtin::{facts, outline, strings};

use super::Gap;

/// The global that the message finds to be nil. Addons keep globals in locals of the same name.
fn missing_global(message: &str) -> Option<&str> {
    let hooked = || message.split_once("hooksecurefunc(): ")?.1.strip_suffix(" is not a function");
    let read = || {
        let (start, name) = message.strip_suffix("' (a nil value)")?.rsplit_once(" '")?;
        ["global", "upvalue", "local"].iter().any(|kind| start.ends_with(kind)).then_some(name)
    };
    hooked().or_else(read).filter(|name| name.starts_with(char::is_uppercase))
}

fn has_frame(flavor: Flavor, name: &str) -> bool {
    outline::owner_of(name, flavor).is_some()
}

fn has_global(flavor: Flavor, name: &str) -> bool {
    flavor.api().function(name).is_some()
        || flavor.api().namespace(name).next().is_some()
        || wowlua_builtin::find(name, flavor).is_some()
        || wowlua_builtin::survey::global(name, flavor).is_some()
        || facts::rows(name, flavor).next().is_some()
        || facts::placeholder(name, flavor).is_some()
        || facts::loads_on_demand(name, flavor)
        || strings::get(name, flavor).is_some()
        || has_frame(flavor, name)
}

/// Help for an error about a global or an event that this flavor lacks, if the game has it elsewhere.
pub fn where_else(message: &str, flavor: Flavor) -> Option<String> {
    let event = message.split_once("unknown event \"").and_then(|(_, rest)| rest.strip_suffix('"'));
    let name = event.or_else(|| missing_global(message))?;
    let has = |&other: &Flavor| match event {
        Some(_) => other.api().event(name).is_some(),
        None => has_global(other, name),
    };
    if has(&flavor) {
        return None;
    }
    let moved =
        flavor.api().functions_with(&format!(".{name} ")).into_iter().filter(|it| it.short_name() == name);
    let moved: Vec<_> = moved.map(|function| format!("`{}`", function.name)).collect();
    // Camelot's names are derived from those of standard.
    let others = Flavor::ALL.into_iter().filter(|&other| other != Flavor::Camelot).filter(has);
    let others: Vec<_> = others.map(Flavor::id).collect();
    let lacks = format!("{flavor} {} has no `{name}`", flavor.version());
    match (moved.is_empty(), others.is_empty()) {
        (false, _) => Some(format!("{lacks}; it has {}", moved.join(" and "))),
        (true, false) => Some(format!("{lacks}, which is only on {}", others.join(", "))),
        (true, true) => None,
    }
}

/// Our facts come from a copy of the UI of Mists that lacks what is particular to it.
pub(super) fn frame_of_mists(message: &str, flavor: Flavor) -> Option<Gap> {
    let name = missing_global(message).filter(|name| flavor == Flavor::Mists && !has_global(flavor, name))?;
    let other = [Flavor::Tbc, Flavor::Standard].into_iter().find(|&other| has_frame(other, name))?;
    Some(Gap {
        what: format!("wowlua knows only a part of the frames of mists, and {other} has `{name}`"),
        help: "if the game has it, `--blizzard-ui DIR` loads it from a whole copy of Blizzard's UI".into(),
    })
}
