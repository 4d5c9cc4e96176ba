//! Makes `facts/survey.tsv`: logs in under the game's own UI, and notes what its Lua has made.
//! `wowlua_builtin::survey` has the format.

mod objects;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use wowlua_addons::{BlizzardUi, Catalog, Locale};
use wowlua_api::Flavor;
use wowlua_builtin::{facts, outline, survey};
use wowlua_client::{Config, Session, inspect};
use wowlua_vm::Value;

use self::objects::Objects;
use self::words::Writer;
use crate::builtin::{FLAVORS, Values, sheet_of};

/// `ui` holds a copy of the UI source for each flavor, named as the flavor.
pub fn build_survey(ui: &Path) -> Result<String, Box<dyn Error>> {
    let mut shapes = BTreeMap::new();
    let globals = FLAVORS.iter().map(|&flavor| survey_flavor(&ui.join(flavor.id()), flavor, &mut shapes));
    let globals: Vec<_> = globals.collect::<Result<_, _>>()?;
    let shapes =
        shapes.iter().map(|(name, words)| format!("{name}\t*\t{words}").trim_end().to_owned() + "\n");
    Ok(shapes.collect::<String>() + &sheet_of(globals))
}

fn survey_flavor(copy: &Path, flavor: Flavor, shapes: &mut Values) -> Result<Values, Box<dyn Error>> {
    let catalog = Catalog::default().with_blizzard_ui(&BlizzardUi::open(copy, flavor)?, Locale::default());
    let addons = Arc::new(catalog);
    let session = Session::start(Config { addons: addons.clone(), ..Config::new(flavor) })?;
    let client = session.client();
    client.load_blizzard_ui()?;
    client.login()?;
    client.advance_time(5.0)?;

    let known = known_names(flavor)?;
    let mut globals = Values::new();
    let mut at_login = BTreeSet::new();
    let is_outlined = |name: &str| outline::owner_of(name, flavor).is_some();
    client.lua.enter(|cx| {
        // A placeholder has a table's functions already.
        let is_only_code = |name: &str| {
            facts::placeholder(name, flavor).is_some_and(|(_, it)| it.members().next().is_some())
                && cx.globals().peek(cx, name).as_table().is_some_and(|it| !it.entries(cx).any(is_data))
        };
        let objects =
            Objects::find(cx, |name| !known.contains(name) && !name.starts_with("C_") && !is_only_code(name));
        globals = Writer::new(cx, &objects, flavor, shapes).globals(&objects.globals, is_outlined, |_| true);
        at_login = objects.globals.iter().map(|(name, _)| name.clone()).collect();
    });

    // Of what loads on demand only the widgets and the tables with data count. A widget appears with its parent.
    for addon in addons.addons() {
        client.lua.exec(format!("pcall(C_AddOns.LoadAddOn, '{}')", addon.name))?;
    }
    client.lua.enter(|cx| {
        let is_later_table = |name: &str| {
            let table = cx.globals().peek(cx, name).as_table();
            facts::loads_on_demand(name, flavor)
                && facts::placeholder(name, flavor).is_none()
                && table.is_some_and(|it| {
                    inspect::widget_of(cx, it.into()).is_none() && it.entries(cx).any(is_data)
                })
        };
        let objects = Objects::find(cx, is_later_table);
        let later: Vec<_> = objects.globals.iter().filter(|it| !at_login.contains(&it.0)).cloned().collect();
        let comes_later = |root: &str| !at_login.contains(root);
        for (name, row) in Writer::new(cx, &objects, flavor, shapes).globals(&later, |_| true, comes_later) {
            match is_later_table(&name) {
                true if row.starts_with('@') => globals.insert(name, format!("{row} ^{}", survey::LATER)),
                true => None,
                false => globals.insert(name, row),
            };
        }
    });
    Ok(globals)
}

fn is_data((_, value): (Value, Value)) -> bool {
    value.as_function().is_none()
}

/// The globals that a client has without the survey, apart from the objects that it leaves without fields.
fn known_names(flavor: Flavor) -> Result<HashSet<String>, Box<dyn Error>> {
    let mut names = wowlua_client::global_names(Config::new(flavor))?;
    // A name that only the last survey gave is listed once.
    let mut surveyed: HashSet<_> = survey::names(flavor).collect();
    names.retain(|name| !surveyed.remove(&**name));
    let is_empty = |name: &str| {
        let is_object = |it: facts::Placeholder| {
            it == facts::Placeholder::Table("+")
                || it != facts::Placeholder::Function
                    && !name.ends_with("Mixin")
                    && outline::owner_of(name, flavor).is_none()
                    && wowlua_builtin::find(name, flavor).is_none()
        };
        facts::placeholder(name, flavor).is_some_and(|(_, it)| is_object(it))
            && facts::rows(name, flavor).next().is_none()
    };
    Ok(names.into_iter().filter(|name| !is_empty(name)).collect())
}
