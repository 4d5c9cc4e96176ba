//! Templates by name, and the order in which an object takes them.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use smallvec::SmallVec;
use wowlua_ui::{Kind, WidgetId};
use wowlua_vm::{FunctionHandle, Result};
use wowlua_xml::{Definition, Tag};

use crate::loader::XmlFile;
use crate::{Client, builtin, widgets};

/// A template may be inherited more than once, so a few lines could otherwise ask for billions.
const MAX_INHERITED: usize = 500;
const MAX_INHERITANCE_DEPTH: usize = 100;

/// Something that `inherits` can name.
pub(super) enum Template {
    Xml(Arc<Definition>, XmlFile),
    Font(WidgetId),
    /// A mixin of an outline, whose methods replace none that the object has.
    Mixin(String),
    /// A function that a test gave in place of a template, with the type that it is for.
    StandIn(Kind, Option<FunctionHandle>),
}

impl Template {
    pub fn source(&self) -> Option<Source<'_>> {
        match self {
            Self::Xml(definition, file) => Some(Source { definition, file }),
            _ => None,
        }
    }
}

/// A definition with the file that it is written in.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub definition: &'a Definition,
    pub file: &'a XmlFile,
}

impl Source<'_> {
    pub fn line(self) -> u32 {
        self.definition.element.line
    }

    pub fn warn(self, client: &Client, message: impl Display) {
        super::warn(client, self.file, self.line(), message);
    }
}

/// Names ignore letter case, and a later definition replaces an earlier one.
#[derive(Default)]
pub(super) struct Registry(RefCell<IndexMap<Box<[u8]>, Rc<Template>, ahash::RandomState>>);

impl Registry {
    pub fn add(&self, name: &str, template: Template) {
        self.0.borrow_mut().insert(name.as_bytes().to_ascii_lowercase().into(), Rc::new(template));
    }

    fn get(&self, name: &str) -> Option<Rc<Template>> {
        let key: SmallVec<u8, 64> = name.bytes().map(|byte| byte.to_ascii_lowercase()).collect();
        self.0.borrow().get(&key[..]).cloned()
    }

    /// The same, after giving the built-in UI the chance to define it.
    fn get_or_load(&self, client: &Client, name: &str) -> Result<Option<Rc<Template>>> {
        if let Some(template) = self.get(name) {
            return Ok(Some(template));
        }
        builtin::load_template(client, name)?;
        Ok(self.get(name))
    }

    pub fn all(&self) -> Vec<Rc<Template>> {
        self.0.borrow().values().cloned().collect()
    }
}

/// The widget in a global.
pub(crate) fn global_widget(client: &Client, name: &str) -> Option<(WidgetId, Kind)> {
    let id = client.lua.enter(|cx| widgets::id_of(cx, cx.globals().peek(cx, name)))?;
    Some((id, client.ui()[id].kind()))
}

/// The template with this name. A font that Lua made counts as one.
pub(super) fn find(client: &Client, name: &str) -> Result<Option<Rc<Template>>> {
    if let Some(mixin) = name.strip_prefix(builtin::MIXIN_MARK) {
        return Ok(Some(Rc::new(Template::Mixin(mixin.into()))));
    }
    let templates = &client.state.xml.templates;
    let known = templates.get_or_load(client, name)?;
    if known.is_none()
        && let Some(font) = client.lua.enter(|cx| widgets::find_font(cx, name))
    {
        templates.add(name, Template::Font(font));
        return Ok(templates.get(name));
    }
    Ok(known)
}

pub(super) fn find_font(client: &Client, name: &str) -> Result<Option<WidgetId>> {
    Ok(match find(client, name)?.as_deref() {
        Some(&Template::Font(font)) => Some(font),
        _ => None,
    })
}

/// The intrinsic with this name and its base type. One that is based on another makes no objects.
pub(super) fn intrinsic(client: &Client, name: &str) -> Result<Option<(Kind, Rc<Template>)>> {
    let Some(template) = client.state.xml.intrinsics.get_or_load(client, name)? else { return Ok(None) };
    let tag = match &*template {
        Template::Xml(definition, _) => definition.tag,
        Template::StandIn(kind, _) => Tag::Of(*kind),
        Template::Font(_) | Template::Mixin(_) => Tag::Other,
    };
    Ok(match tag {
        Tag::Of(kind) if kind.is_frame() => Some((kind, template)),
        _ => None,
    })
}

/// The type that an element's tag names, and the intrinsic if it is one. Warns if there is none.
pub(super) fn type_of(client: &Client, source: Source) -> Result<Option<(Kind, Option<Rc<Template>>)>> {
    if let Tag::Of(kind) = source.definition.tag {
        return Ok(Some((kind, None)));
    }
    let tag = &source.definition.element.name;
    // The game fixes the tags that a file may use before it reads the file.
    let is_earlier =
        |defined: Source| defined.file.taint.is_secure() || defined.file.name() != source.file.name();
    let is_tag = |template: &Template| template.source().is_none_or(is_earlier);
    let found = intrinsic(client, tag)?.filter(|(_, template)| is_tag(template));
    if found.is_none() {
        source.warn(client, format_args!("Unrecognized XML: {tag}"));
    }
    Ok(found.map(|(kind, template)| (kind, Some(template))))
}

/// All that applies to one object, in order: each template after its ancestors, then its own element.
#[derive(Default)]
pub(super) struct Lineage<'a> {
    pub templates: SmallVec<Rc<Template>, 4>,
    pub own: Option<Source<'a>>,
}

impl<'a> Lineage<'a> {
    pub fn starting_with(client: &Client, intrinsic: Option<Rc<Template>>) -> Result<Self> {
        let mut lineage = Self::default();
        if let Some(intrinsic) = intrinsic {
            lineage.add(client, intrinsic)?;
        }
        Ok(lineage)
    }

    pub fn add(&mut self, client: &Client, template: Rc<Template>) -> Result<()> {
        self.add_below(client, template, &mut SmallVec::new())
    }

    pub fn end_with(&mut self, client: &Client, own: Source<'a>) -> Result<()> {
        self.own = Some(own);
        self.add_ancestors(client, own, &mut SmallVec::new())
    }

    pub fn sources(&self) -> impl DoubleEndedIterator<Item = Source<'_>> {
        self.templates.iter().filter_map(|template| template.source()).chain(self.own)
    }

    /// `heirs` are the templates that are waiting for this one.
    fn add_below(&mut self, client: &Client, template: Rc<Template>, heirs: &mut Heirs) -> Result<()> {
        if let Some(source) = template.source().filter(|source| !source.definition.inherits.is_empty()) {
            heirs.push(template.clone());
            self.add_ancestors(client, source, heirs)?;
            heirs.pop();
        }
        self.templates.push(template);
        Ok(())
    }

    fn add_ancestors(&mut self, client: &Client, source: Source, heirs: &mut Heirs) -> Result<()> {
        let refuse = |problem: String| Err(super::refuse(source.file, source.line(), problem));
        for name in &source.definition.inherits {
            let Some(template) = find(client, name)? else {
                source.warn(client, format_args!("Couldn't find inherited node: {name}"));
                continue;
            };
            if let Some(start) = heirs.iter().position(|heir| Rc::ptr_eq(heir, &template)) {
                let cycle =
                    heirs[start..].iter().filter_map(|heir| heir.source()?.definition.name.as_deref());
                let cycle: Vec<_> = cycle.chain([name.as_str()]).collect();
                return refuse(format!("the template {name} inherits itself: {}", cycle.join(" > ")));
            } else if heirs.len() == MAX_INHERITANCE_DEPTH {
                return refuse(format!("templates are inherited more than {MAX_INHERITANCE_DEPTH} deep"));
            } else if self.templates.len() >= MAX_INHERITED {
                return refuse(format!("one object inherits more than {MAX_INHERITED} templates"));
            }
            self.add_below(client, template, heirs)?;
        }
        Ok(())
    }
}

type Heirs = SmallVec<Rc<Template>, 8>;
