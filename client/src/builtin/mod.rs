//! The built-in core of the default UI, of which a client loads only what it uses.
//!
//! In the game all of it has run before the first addon. Here, the first use of a name runs the
//! part that defines it, in such a way that no addon can tell (see `units`).
//!
//! With Blizzard's own UI, all that is left of it is the few parts of the engine that we wrote in Lua.

mod instances;
mod lazy;
mod originals;
pub(crate) mod outlines;
mod placeholders;
mod private;
mod survey;
pub(crate) mod tooltip_info;
mod units;
mod values;

use std::cell::{Cell, OnceCell, RefCell};

use ahash::HashSet;
use wowlua_api::Flavor;
use wowlua_builtin::outline::Outline;
use wowlua_builtin::{Unit, facts};
use wowlua_ui::{Kind, Named as _, WidgetId};
use wowlua_vm::{Context, Result, TableHandle, ValueHandle, Variadic};

pub(crate) use self::instances::complete_instance;
pub(crate) use self::originals::{note_original, note_originals};
pub(crate) use self::outlines::{MIXIN_MARK, games_frame, lacking, mix_in};
pub(crate) use self::placeholders::make as placeholder;
use crate::api::api;
use crate::widgets::Object;
use crate::{Args, Client, Config};

#[derive(Default)]
pub(crate) struct State {
    /// Loaded, or loading now.
    started: RefCell<HashSet<Unit>>,
    /// The placeholders for the game's tables of data, by their serial numbers.
    empty_tables: RefCell<ahash::HashMap<Option<u32>, &'static str>>,
    /// A new widget is taking its name, which no outline has to make first.
    pub is_naming: Cell<bool>,
    /// An outline is looking for a part by its name.
    is_seeking_part: Cell<bool>,
    running: RefCell<Vec<Unit>>,
    /// By its index, whether a widget is a frame of the built-in UI or a part of one of its templates.
    made: RefCell<Vec<bool>>,
    /// The frames whose outlines have been made, or are being made.
    outlined: RefCell<HashSet<&'static str>>,
    /// By the serial numbers of their tables.
    lazy_sources: RefCell<ahash::HashMap<Option<u32>, lazy::Sources>>,
    /// The serial numbers of the tables that have their fields from the survey.
    surveyed: RefCell<HashSet<Option<u32>>>,
    named_instances: RefCell<instances::Named>,
    /// The parts of the game's UI that have loaded on demand, in lower case.
    addons: RefCell<HashSet<String>>,
    is_loading: Cell<bool>,
    has_each_type: Cell<bool>,
    /// The globals as they were before any addon changed them.
    originals: OnceCell<TableHandle>,
    private: OnceCell<TableHandle>,
}

impl State {
    pub fn new(_config: &Config) -> Self {
        Self::default()
    }

    /// Notes a new widget. `file` is the XML file that it is written in.
    pub fn widget_made(&self, id: WidgetId, file: Option<&str>) {
        if self.is_loading.get() || file.is_some_and(|file| file.starts_with(units::FOLDER)) {
            let made = &mut *self.made.borrow_mut();
            made.resize(made.len().max(id.index() + 1), false);
            made[id.index()] = true;
        }
    }

    pub fn is_maker_of(&self, id: WidgetId) -> bool {
        self.made.borrow().get(id.index()) == Some(&true)
    }
}

/// A global, or a function that the UI adds to a namespace, named as `C_Spell.Function`.
pub(crate) fn global(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    let flavor = client.state.config.flavor;
    if name.contains(['.', '<']) && !name.starts_with("C_") || name == "Enum" || !is_ours(client.state, name)
    {
        return Ok(None);
    }
    if let Some(unit) = wowlua_builtin::find(name, flavor) {
        return made_by(client, unit, name);
    }
    if let Some(value) = values::make(client, name)?.or_else(|| placeholders::make(client, name)) {
        return Ok(Some(value));
    }
    let mut children = wowlua_builtin::parents_of(name, flavor).map(|unit| made_by(client, unit, name));
    children.find_map(Result::transpose).transpose()
}

/// An enumeration that the UI makes, or its further members for one of the engine's.
pub(crate) fn enumeration(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    if client.state.blizzard.is_present { Ok(None) } else { values::make(client, &format!("Enum.{name}")) }
}

/// A global that an incomplete copy of Blizzard's UI lacks. A part of ours runs for it only if the
/// copy has nothing of that part, since the two would not fit together.
pub(crate) fn fill_gap(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    let Some(unit) = wowlua_builtin::find(name, client.state.config.flavor) else {
        return Ok(placeholders::make(client, name));
    };
    if client.state.builtin.is_loading.replace(true) {
        return Ok(None);
    }
    let mut globals = unit.definitions().filter(|definition| definition.is_global());
    let is_absent = client.lua.enter(|cx| globals.all(|it| cx.globals().peek(cx, it.name).is_nil()));
    let made = if is_absent { made_by(client, unit, name) } else { Ok(None) };
    client.state.builtin.is_loading.set(false);
    made
}

/// Whether the name is an old one for a function of the engine.
pub(crate) fn is_deprecated(name: &str, flavor: Flavor) -> bool {
    match wowlua_builtin::find(name, flavor) {
        Some(unit) => wowlua_builtin::FILES[unit.file].path.starts_with("deprecated/"),
        None => facts::rows(name, flavor)
            .any(|row| matches!(row.value(), facts::Value::Alias(path) if path.starts_with("C_"))),
    }
}

/// Our function of such a name, under Blizzard's UI too.
pub(crate) fn deprecated(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    match wowlua_builtin::find(name, client.state.config.flavor) {
        Some(unit) => made_by(client, unit, name),
        None => values::make(client, name),
    }
}

/// The functions that `ui/` defines, and that in the game are the engine's.
const ENGINE_FUNCTIONS: [&str; 1] = ["SecureCmdOptionParse"];

/// Whether the client takes this name from the built-in UI, if that has it.
fn is_ours(state: &crate::State, name: &str) -> bool {
    !state.blizzard.is_present || ENGINE_FUNCTIONS.contains(&name) || name.starts_with("private.")
}

/// A unit that has run already has nothing more to give: its names are in their tables.
fn made_by(client: &Client, unit: Unit, name: &str) -> Result<Option<ValueHandle>> {
    if !units::load(client, unit)? {
        return Ok(None);
    }
    Ok(client.lua.enter(|cx| {
        let value = values::at_path(cx, name);
        (!value.is_nil()).then(|| ValueHandle::new(cx, value))
    }))
}

pub(crate) fn global_names(state: &crate::State, out: &mut Vec<&'static str>) {
    match state.blizzard.is_present {
        true => out.extend(ENGINE_FUNCTIONS),
        false => out.extend(wowlua_builtin::global_names(state.config.flavor)),
    }
}

/// Makes every global. The original globals are put in place once for all of them, not once for each.
pub(crate) fn make_all(cx: Context<'_>) {
    let client = Client::of(cx.lua());
    originals::with_originals(&client, || {
        for list in [global_names, outlines::global_names] {
            let mut names = Vec::new();
            list(client.state, &mut names);
            for name in names {
                client.lua.enter(|cx| cx.globals().peek(cx, name).is_nil());
            }
        }
        outlines::make_all(&client);
    });
}

/// Makes a hidden frame of each type, once. Addons walk all frames to add methods to every type.
pub(crate) fn make_each_type(client: &Client) -> Result<()> {
    if client.state.blizzard.is_present || client.state.builtin.has_each_type.replace(true) {
        return Ok(());
    }
    let is_wanted = |&kind: &Kind| kind.is_frame() && crate::widgets::has_type(client.state, kind);
    client.lua.unseen(|| {
        Kind::ALL.iter().copied().filter(is_wanted).try_for_each(|kind| {
            let outline = Outline { tag: kind.name(), is_hidden: Some(true), ..Outline::default() };
            outlines::make_alone(client, crate::widgets::ui_parent(client), outline).map(drop)
        })
    })
}

/// Registers the built-in template or intrinsic of this name. False if there is none left to register.
pub(crate) fn load_template(client: &Client, name: &str) -> Result<bool> {
    if client.state.blizzard.is_present {
        return Ok(false);
    }
    let unit = wowlua_builtin::find(&format!("<{}>", name.to_ascii_lowercase()), client.state.config.flavor);
    unit.map_or_else(|| outlines::load_template(client, name), |unit| units::load(client, unit))
}

/// Runs before an event's listeners. `args` is its name and then its payload.
pub(crate) fn before_event(client: &Client, name: &str, args: &Args) -> Result<()> {
    let handler = match name {
        _ if client.state.blizzard.is_present => return Ok(()),
        "EDIT_MODE_LAYOUTS_UPDATED" => "OnEditModeLayouts",
        "SETTINGS_PANEL_OPEN" => "OnSettingsPanelOpen",
        _ if name.starts_with("CHAT_MSG_") && !name.starts_with("CHAT_MSG_ADDON") => "OnChatEvent",
        _ => return Ok(()),
    };
    client.run_handler(private::field(client, handler), Variadic(args.to_vec()))
}

api! {
    fn C_SettingsUtil.OpenSettingsPanel(client: &Client, category: Option<f64>, element: Option<String>) -> Result<()> {
        client.fire_event("SETTINGS_PANEL_OPEN", (category, element))
    }
}

/// Tells the default UI's frame on a nameplate its unit's token, or that it has none.
pub(crate) fn set_nameplate_unit(client: &Client, plate: WidgetId, token: Option<String>) -> Result<()> {
    client.run_handler(private::field(client, "SetNamePlateUnit"), (Object(plate), token))
}

/// Gives the tooltips of Blizzard's UI the methods that in the game fill them natively.
pub(crate) fn lend_tooltip_methods(client: &Client) {
    if client.state.config.flavor.family() == wowlua_api::Family::Mainline {
        return;
    }
    let ours = private::field(client, "TooltipMethods");
    client.lua.enter(|cx| {
        let methods = crate::widgets::methods_of(cx, wowlua_ui::Kind::GameTooltip);
        for (name, method) in ours.value(cx).as_table().into_iter().flat_map(|ours| ours.entries(cx)) {
            methods.poke(cx, name, method);
        }
    });
}

/// Runs the lines of a macro, with the caller's taint.
pub(crate) fn run_macro(client: &Client, body: &str) -> Result<()> {
    if client.state.blizzard.is_present {
        return crate::blizzard::run_macro(client, body);
    }
    client.lua.call(private::field(client, "RunMacroText"), body)
}

/// Runs a line such as `/reload`. False if it is none of the game's own commands.
pub(crate) fn run_command(client: &Client, line: &str) -> Result<bool> {
    if client.state.blizzard.is_present {
        return crate::blizzard::run_command(client, line);
    }
    let is_command = private::field(client, "IsCommand");
    let is_known = client.lua.unseen(|| client.lua.call(is_command, line))?;
    if is_known {
        client.run_handler(private::field(client, "RunCommand"), line)?;
    }
    Ok(is_known)
}

/// `SlashCmdList[key]`, for one of the game's own commands.
pub(crate) fn command_handler(client: &Client, key: &str) -> Result<Option<ValueHandle>> {
    let command = wowlua_builtin::strings::get(&format!("SLASH_{key}1"), client.state.config.flavor);
    let command = command.filter(|_| !client.state.blizzard.is_present);
    command.map(|command| client.lua.call(private::field(client, "CommandHandler"), command)).transpose()
}
