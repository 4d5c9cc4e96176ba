//! Templates and objects from XML.
//!
//! `wowlua-xml` reads an element into a definition, once for all clients. Here its names are looked
//! up and its objects made. What the game passes over gives a warning with the file and the line.

mod build;
pub(crate) mod functions;
mod links;
mod scripts;
mod settings;
mod templates;

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::sync::Arc;

use wowlua_addons::Environment;
use wowlua_ui::xml::Element;
use wowlua_ui::{Kind, WidgetId};
use wowlua_vm::{Error, FunctionHandle, Result};
use wowlua_xml::{Definition, Tag, Warning, flag, names};

use self::build::{Builder, Order};
pub(crate) use self::scripts::{function_of, note_on_place};
pub(crate) use self::settings::global_at;
pub(crate) use self::templates::global_widget;
use self::templates::{Lineage, Source, Template};
use crate::loader::XmlFile;
use crate::widgets::Request;
use crate::{Client, Config};

#[derive(Default)]
pub(crate) struct State {
    templates: templates::Registry,
    intrinsics: templates::Registry,
    bodies: RefCell<scripts::Bodies>,
    /// How many objects are being made, each inside the last.
    depth: Cell<u32>,
}

impl State {
    pub fn is_building(&self) -> bool {
        self.depth.get() > 0
    }
}

/// What `<ScopedModifier>` does to the objects inside it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modifiers {
    forbidden: bool,
    hides_globals: bool,
    /// Their mixins, key-values and children go into their forbidden tables.
    uses_forbidden_table: bool,
    /// Their scripts and mixins have the addon's own table in place of the globals.
    uses_addon_table: bool,
    /// Whose globals they have.
    environment: Environment,
}

impl Modifiers {
    pub fn of(environment: Environment) -> Self {
        Self { environment, ..Self::default() }
    }

    pub fn within(self, element: &Element) -> Self {
        Self {
            forbidden: self.forbidden || flag(element, "forbidden"),
            hides_globals: self.hides_globals || flag(element, "hideFromGlobalEnv"),
            uses_forbidden_table: self.uses_forbidden_table || flag(element, "useForbiddenObjectTable"),
            uses_addon_table: self.uses_addon_table || flag(element, "scriptsUseGivenEnv"),
            ..self
        }
    }
}

/// A child of `<Ui>`, as all clients share it.
pub(crate) struct Reading {
    /// Keeps the address by which the cache knows it from being used again.
    _element: Arc<Element>,
    definition: Option<Arc<Definition>>,
    warnings: Vec<Warning>,
}

impl Reading {
    pub fn new(element: &Arc<Element>, alphabet: &str) -> Self {
        let definition = match element.is("FontFamily") {
            true => Definition::read_family(element, alphabet),
            false => Some(Definition::read(element)),
        };
        Self { _element: element.clone(), definition, warnings: wowlua_xml::unrecognized(element) }
    }
}

pub(crate) fn alphabet(config: &Config) -> &'static str {
    match config.locale.name() {
        "koKR" => "korean",
        "zhCN" => "simplifiedchinese",
        "zhTW" => "traditionalchinese",
        "ruRU" => "russian",
        _ => "roman",
    }
}

fn warn(client: &Client, file: &XmlFile, line: u32, message: impl Display) {
    // What Blizzard's own XML draws by itself is no concern of an addon's.
    if !(client.state.blizzard.is_present && client.lua.taint().is_secure()) {
        client.warn(format!("{}:{line}: {message}", file.name()));
    }
}

fn refuse(file: &XmlFile, line: u32, message: impl Display) -> Error {
    Error::plain(format!("{}:{line}: {message}", file.name()))
}

/// A child of `<Ui>` other than `<Script>` and `<Include>`. The execution has the file's taint. An
/// error is reported as a load error, and loading goes on with the next element.
pub(crate) fn load_element(client: &Client, element: &Arc<Element>, file: &XmlFile) -> Result<()> {
    let config = &client.state.config;
    let reading = config.cache.reading(element, alphabet(config));
    load_reading(client, &reading, file)
}

/// The same for an element that this client has made up.
pub(crate) fn load_unshared(client: &Client, element: Element, file: &XmlFile) -> Result<()> {
    load_reading(client, &Reading::new(&Arc::new(element), "roman"), file)
}

/// Makes the one part of `holder` in an object that exists, if that can have such a part.
pub(crate) fn add_part(
    client: &Client,
    owner: WidgetId,
    holder: Element,
    file: &XmlFile,
) -> Result<Option<WidgetId>> {
    let (kind, definition) = (client.ui()[owner].kind(), Definition::read(&Arc::new(holder)));
    let part = definition.parts.first().filter(|part| part.holder.includes(kind));
    part.map_or(Ok(None), |part| Builder::new(client).make_part(owner, part, file))
}

fn load_reading(client: &Client, reading: &Reading, file: &XmlFile) -> Result<()> {
    let Some(definition) = &reading.definition else { return Ok(()) };
    let source = Source { definition, file };
    let Some((kind, intrinsic)) = templates::type_of(client, source)? else { return Ok(()) };
    for Warning { line, message } in &reading.warnings {
        warn(client, file, *line, message);
    }

    let is_template = kind != Kind::Font && (definition.is_virtual || definition.is_intrinsic);
    if !is_template {
        let mut lineage = Lineage::starting_with(client, intrinsic)?;
        lineage.end_with(client, source)?;
        return Builder::new(client).make_top_level(kind, &lineage, source);
    }
    let (state, template) = (&client.state.xml, Template::Xml(definition.clone(), file.clone()));
    match &definition.name {
        None => source.warn(client, format_args!("Unnamed virtual node: {}", definition.element.name)),
        Some(name) if definition.is_intrinsic => state.intrinsics.add(name, template),
        Some(name) => state.templates.add(name, template),
    }
    Ok(())
}

/// Makes an object for `CreateFrame` or another creator, from templates or of an intrinsic type.
pub(crate) fn instantiate(client: &Client, request: Request) -> Result<WidgetId> {
    let Request { method, name, parent, prepare, .. } = request;
    let (kind, intrinsic) = match request.kind {
        Ok(kind) => (kind, None),
        Err(written) => templates::intrinsic(client, written)?
            .map(|(kind, intrinsic)| (kind, Some(intrinsic)))
            .ok_or_else(|| Error::runtime(format!("{method}: Unknown frame type '{written}'")))?,
    };
    let mut lineage = Lineage::starting_with(client, intrinsic)?;
    let mut inherit = |name: &str| match templates::find(client, name)? {
        Some(template) => lineage.add(client, template),
        None => Err(Error::runtime(format!("{method}(): Couldn't find inherited node \"{name}\""))),
    };
    match request.templates {
        list if kind.is_frame() => names(list).try_for_each(inherit)?,
        "" => {}
        one => inherit(one)?,
    }
    let mut builder = Builder::new(client);
    let parent = match parent {
        Some(parent) => Some(parent),
        None => builder.named_parent(kind, &lineage, None),
    };
    builder.make(Order { kind, name, parent, lineage: &lineage, job: None, prepare })
}

impl Client<'_> {
    /// Defines a template that calls `set_up` with each new object, just before its `OnLoad`.
    pub fn define_template(&self, name: &str, set_up: Option<FunctionHandle>) {
        self.state.xml.templates.add(name, Template::StandIn(Kind::Frame, set_up));
    }

    /// The same for a type of frame that `CreateFrame` makes, and that reports the type `base`.
    pub fn define_frame_type(&self, name: &str, base: &str, set_up: Option<FunctionHandle>) -> Result<()> {
        match Tag::named(base) {
            Tag::Of(kind) if kind.is_frame() => {
                self.state.xml.intrinsics.add(name, Template::StandIn(kind, set_up));
                Ok(())
            }
            _ => Err(Error::runtime(format!("'{base}' is not a type of frame"))),
        }
    }
}
