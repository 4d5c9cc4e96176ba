//! Makes an object and all that is inside it.
//!
//! Each step goes through the whole lineage before the next starts: settings, scripts, parts (each
//! finished in turn), the settings that need parts, `OnLoad` and `OnShow`.

use std::cell::RefMut;

use wowlua_ui::{DrawLayer, Kind, Script, Ui, WidgetId};
use wowlua_vm::{Result, Value};
use wowlua_xml::{Holder, Job, Part, Phase, Tag};

use super::Modifiers;
use super::links::Waiting;
use super::templates::{self, Lineage, Source, Template};
use crate::loader::XmlFile;
use crate::{Client, builtin, widgets};

/// Ends a template that contains itself, well before the stack does.
const MAX_DEPTH: u32 = 100;
/// What making one object counts against the running code's budget.
const WORK_PER_OBJECT: usize = 20;

/// One object to make.
pub(super) struct Order<'a> {
    pub kind: Kind,
    pub name: Option<&'a str>,
    pub parent: Option<WidgetId>,
    pub lineage: &'a Lineage<'a>,
    /// What it is to the object that it is written in.
    pub job: Option<(WidgetId, Job)>,
    /// Runs after the settings, to overrule them.
    pub prepare: &'a dyn Fn(&mut Ui, WidgetId),
}

/// Makes one outermost object.
pub(super) struct Builder<'a> {
    pub client: &'a Client<'a>,
    /// Links to objects that have not been made yet.
    pub waiting: Vec<Waiting>,
    /// How many parts enclose the object being made.
    depth: u32,
}

impl<'a> Builder<'a> {
    pub fn new(client: &'a Client<'a>) -> Self {
        Self { client, waiting: Vec::new(), depth: 0 }
    }

    pub fn ui(&self) -> RefMut<'a, Ui> {
        self.client.ui()
    }

    /// Warns about an object, which the game calls `Unknown` if it has no name.
    pub fn warn(&self, id: WidgetId, file: &XmlFile, line: u32, problem: std::fmt::Arguments) {
        let name = self.ui()[id].name().unwrap_or("Unknown").to_owned();
        super::warn(self.client, file, line, format_args!("{name}: {problem}"));
    }

    /// The widget in a global whose name may start with `$parent`, as a child of `parent` means that.
    pub fn find_named(&self, name: &str, parent: Option<WidgetId>) -> Option<(WidgetId, Kind)> {
        let name = widgets::expand(&self.ui(), name, parent);
        templates::global_widget(self.client, &name)
    }

    /// The frame that the last `parent` attribute names, or else `enclosing`.
    pub fn named_parent(
        &self,
        kind: Kind,
        lineage: &Lineage,
        enclosing: Option<WidgetId>,
    ) -> Option<WidgetId> {
        let named =
            lineage.sources().rev().find_map(|source| Some((source, source.definition.parent.as_ref()?)));
        let Some((source, name)) = named.filter(|_| kind.is_region()) else { return enclosing };
        match self.find_named(name, enclosing) {
            Some((parent, kind)) if kind.is_frame() => Some(parent),
            _ => {
                source.warn(self.client, format_args!("Couldn't find frame parent: {name}"));
                enclosing
            }
        }
    }

    pub fn make_top_level(&mut self, kind: Kind, lineage: &Lineage, source: Source) -> Result<()> {
        let name = source.definition.name.as_deref();
        if kind == Kind::Font {
            return name.map_or(Ok(()), |name| self.make_font(name, lineage, source));
        }
        let parent = self.named_parent(kind, lineage, None);
        if !kind.is_frame() && parent.is_none() {
            source.warn(self.client, format_args!("Unknown frame type: {}", source.definition.element.name));
            return Ok(());
        }
        self.make(Order { kind, name, parent, lineage, job: None, prepare: &|_, _| {} }).map(drop)
    }

    /// A font is an object and a template at once. Defining it again changes the one that exists.
    fn make_font(&mut self, name: &str, lineage: &Lineage, source: Source) -> Result<()> {
        // The built-in UI may be defining the font because this very global was asked for.
        let existing = (!source.file.taint.is_secure() || self.client.state.blizzard.is_present)
            .then(|| templates::global_widget(self.client, name));
        let font = match existing.flatten() {
            Some((font, Kind::Font)) => font,
            _ => widgets::create(self.client, Kind::Font, Some(name), None)?,
        };
        self.client.state.xml.templates.add(name, Template::Font(font));
        self.apply_main(font, lineage, |holder| holder.includes(Kind::Font))
    }

    pub fn make(&mut self, order: Order) -> Result<WidgetId> {
        let depth = &self.client.state.xml.depth;
        if let Some(source) = order.lineage.sources().next_back().filter(|_| depth.get() >= MAX_DEPTH) {
            let problem =
                format!("objects are nested more than {MAX_DEPTH} deep; does a template contain itself?");
            return Err(super::refuse(source.file, source.line(), problem));
        }
        self.client.lua.charge(WORK_PER_OBJECT)?;
        depth.update(|depth| depth + 1);
        let made = self.make_unguarded(order);
        depth.update(|depth| depth - 1);
        made.and_then(|id| widgets::announce_held_sizes(self.client).map(|()| id))
    }

    fn make_unguarded(
        &mut self,
        Order { kind, name, parent, lineage, job, prepare }: Order,
    ) -> Result<WidgetId> {
        let client = self.client;
        let id = widgets::create(client, kind, name, parent)?;
        if let Some(own) = lineage.own {
            client.state.builtin.widget_made(id, Some(own.file.name()));
            client.state.trace.widget_written_at(id, own.file.name(), own.line());
            self.modify(id, own.file.modifiers);
        }
        if lineage.sources().any(|source| source.file.modifiers.uses_forbidden_table) {
            client.lua.enter(|cx| widgets::partition(cx, id));
        }
        let is_hidden = lineage.sources().rev().find_map(|source| source.definition.is_hidden) == Some(true);
        if is_hidden && kind.is_region() {
            self.ui().set_shown(id, false);
        }
        let first_waiting = self.waiting.len();
        let applies = |holder: Holder| holder.includes(kind);
        self.apply_main(id, lineage, applies)?;
        prepare(&mut self.ui(), id);
        // A font string that Lua makes from a font alone has nothing of XML, and gets no anchor.
        if lineage.sources().next().is_some() {
            self.place(id, job, is_hidden);
        }

        for source in lineage.sources() {
            self.apply(id, source, Phase::Input, applies)?;
            // Blizzard's XML has textures that inherit a frame's template, whose `OnLoad` needs its parts.
            let is_for_frames = || matches!(source.definition.tag, Tag::Of(of) if of.is_frame());
            if kind.is_frame() || !is_for_frames() {
                self.set_scripts(id, source)?;
            }
        }
        for source in lineage.sources() {
            for part in source.definition.parts.iter().filter(|part| applies(part.holder)) {
                self.make_part(id, part, source.file)?;
            }
        }
        for source in lineage.sources() {
            self.apply(id, source, Phase::Late, applies)?;
        }
        self.retry_links(first_waiting, self.depth == 0);
        let templates = lineage.templates.iter().filter_map(|template| template.source());
        builtin::complete_instance(
            client,
            id,
            templates.filter_map(|it| Some((it.definition.name.as_deref()?, it.file))),
        );
        widgets::settle(client)?;
        self.run_load_scripts(id, lineage)?;
        Ok(id)
    }

    fn modify(&self, id: WidgetId, modifiers: Modifiers) {
        if modifiers.forbidden {
            self.client.lua.enter(|cx| widgets::forbid(cx, id));
        }
        let hidden_name = self.ui()[id].name().filter(|_| modifiers.hides_globals).map(str::to_owned);
        if let Some(name) = hidden_name {
            self.client.lua.enter(|cx| cx.globals().poke(cx, name, Value::NIL));
        }
    }

    fn apply_main(
        &mut self,
        id: WidgetId,
        lineage: &Lineage,
        applies: impl Fn(Holder) -> bool + Copy,
    ) -> Result<()> {
        for template in &lineage.templates {
            match **template {
                Template::Font(font) if applies(Holder::Font) => self.use_font(id, font),
                Template::Mixin(ref name) => builtin::mix_in(self.client, id, name),
                Template::Xml(ref definition, ref file) => {
                    self.apply(id, Source { definition, file }, Phase::Main, applies)?;
                }
                _ => {}
            }
        }
        lineage.own.map_or(Ok(()), |own| self.apply(id, own, Phase::Main, applies))
    }

    pub fn use_font(&self, id: WidgetId, font: WidgetId) {
        // Only a font that is defined again can name itself, and it then keeps what it has.
        self.ui().set_font_object(id, Some(font)).ok();
    }

    /// Gives a new object its job, and a region without anchors the usual ones.
    fn place(&self, id: WidgetId, job: Option<(WidgetId, Job)>, is_hidden: bool) {
        let ui = &mut *self.ui();
        match job {
            Some((_, Job::Layered(layer, sublevel))) => ui[id].layer = (layer, sublevel),
            Some((owner, Job::Texture(role))) => ui.set_role_texture(owner, role, Some(id)),
            Some((owner, Job::Label)) => {
                ui[id].layer.0 = DrawLayer::Overlay;
                ui.set_label(owner, id);
            }
            // A new frame has no descendants, so this closes no loop.
            Some((owner, Job::ScrollChild)) => drop(ui.set_scroll_child(owner, id)),
            _ => {}
        }
        if is_hidden && ui[id].kind().is_layered() {
            ui.set_shown(id, false);
        }
        anchor_by_default(ui, id);
    }

    pub fn make_part(&mut self, owner: WidgetId, part: &Part, file: &XmlFile) -> Result<Option<WidgetId>> {
        let source = Source { definition: &part.definition, file };
        let Some((kind, intrinsic)) = templates::type_of(self.client, source)? else { return Ok(None) };
        let mut lineage = Lineage::starting_with(self.client, intrinsic)?;
        lineage.end_with(self.client, source)?;
        if part.job == Job::Font {
            return self.apply_main(owner, &lineage, |holder| holder == Holder::Font).map(|()| None);
        }
        let parent = self.named_parent(kind, &lineage, Some(owner));
        let (name, job) = (part.definition.name.as_deref(), Some((owner, part.job)));
        self.depth += 1;
        let made = self.make(Order { kind, name, parent, lineage: &lineage, job, prepare: &|_, _| {} });
        self.depth -= 1;
        made.map(Some)
    }

    fn run_load_scripts(&self, id: WidgetId, lineage: &Lineage) -> Result<()> {
        let client = self.client;
        for template in &lineage.templates {
            if let Template::StandIn(_, Some(set_up)) = &**template {
                client.run_handler(set_up, widgets::Object(id))?;
            }
        }
        if self.ui().handles(id, Script::OnLoad) {
            widgets::run_script(client, id, Script::OnLoad, ())?;
        }
        let shows = {
            let ui = self.ui();
            ui[id].is_visible() && ui.handles(id, Script::OnShow)
        };
        if shows { widgets::run_script(client, id, Script::OnShow, ()) } else { Ok(()) }
    }
}

/// A texture without anchors fills its parent, and a font string goes where it is justified.
pub(super) fn anchor_by_default(ui: &mut Ui, id: WidgetId) {
    match ui[id].kind() {
        _ if ui.anchors(id).len() > 0 => {}
        Kind::Texture | Kind::MaskTexture => drop(ui.set_all_points(id, ui[id].parent())),
        Kind::FontString => ui.anchor_by_justification(id),
        _ => {}
    }
}
