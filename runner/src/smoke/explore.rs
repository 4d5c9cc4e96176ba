//! Hovers and clicks whatever appears on the screen, depth first.

use std::collections::HashSet;

use wowlua_client::{Client, inspect};
use wowlua_ui::{Kind, MouseButton, Script, Ui, WidgetId};

use super::play::Play;
use super::steps::{Step, lineage};
use crate::controls::lua_expression;
use crate::framework::show::quote_all;

const CLICK_SCRIPTS: [Script; 5] =
    [Script::OnClick, Script::PreClick, Script::PostClick, Script::OnMouseDown, Script::OnMouseUp];
/// How many controls are used after one command, and in the whole tour.
const MOST_AT_ONCE: usize = 150;
const MOST_CONTROLS: usize = 500;
/// How often a window that has closed is opened again for the controls that it still has.
const MOST_RETURNS: usize = 12;
const LONGEST_LABEL: usize = 60;

/// A control as the player knows it, by its text and its place. Addons reuse frames for other things.
type Look = (Option<String>, (i32, i32));

/// The first text that the player reads on a frame. What an edit box holds is none.
fn label(ui: &Ui, id: WidgetId) -> Option<String> {
    let mut regions =
        ui.regions(id).filter(|&region| ui[region].is_visible() && ui[id].kind() != Kind::EditBox);
    regions.find_map(|region| inspect::shown_text(ui, region))
}

fn has_addon_script(client: &Client, id: WidgetId) -> bool {
    let mut scripts = CLICK_SCRIPTS.into_iter().chain([Script::OnEnter, Script::OnLoad, Script::OnShow]);
    client.lua.enter(|cx| scripts.any(|script| inspect::has_addon_script(cx, id, script)))
}

/// The game's own menu leads into all of Blizzard's UI, and away from the addon.
fn leads_away(client: &Client, id: WidgetId) -> bool {
    let is_in_menu = {
        let ui = client.ui();
        ui[id].parent().is_some_and(|parent| ui[parent].name() == Some("GameMenuFrame"))
    };
    is_in_menu && !has_addon_script(client, id)
}

/// The frames that have a place on the screen, take the mouse and do something.
pub fn on_screen(client: &Client) -> Vec<(WidgetId, Look)> {
    let ids = client.ui().ids();
    let look = |id: WidgetId| {
        let ui = &mut *client.ui();
        let (widget, scripts) = (&ui[id], CLICK_SCRIPTS.into_iter().chain([Script::OnEnter]));
        let takes_mouse = widget.is_visible() && (widget.mouse.clicks || widget.mouse.motion);
        let reacts = takes_mouse
            && widget.kind().is_frame()
            && !widget.forbidden
            && (matches!(widget.kind(), Kind::EditBox | Kind::Slider | Kind::ColorSelect)
                || scripts.into_iter().any(|script| ui.handles(id, script)));
        let rect = reacts.then(|| ui.hit_rect(id)).flatten()?;
        Some((id, (label(ui, id), (rect.left as i32, rect.top() as i32))))
    };
    ids.filter_map(look).filter(|&(id, _)| !leads_away(client, id)).collect()
}

/// A frame that the mouse can reach, as a step names it.
pub struct Control {
    id: WidgetId,
    words: String,
    code: String,
}

impl Control {
    pub fn of(client: &Client, id: WidgetId) -> Option<Self> {
        let (x, y) = client.point_on(id).ok()?;
        let (code, ui) = (lua_expression(client, id), client.ui());
        let words =
            match (label(&ui, id).filter(|label| label.len() < LONGEST_LABEL), code.strip_prefix("_G.")) {
                (Some(label), _) => format!("\"{}\"", label.trim()),
                (None, Some(path)) => path.to_owned(),
                (None, None) => format!("the {} at {x:.0}, {y:.0}", ui[id].kind().object_type()),
            };
        Some(Self { id, words, code })
    }

    /// As `mock.<control>(frame<rest>)`.
    pub fn step(&self, verb: &str, control: &str, rest: &str) -> Step {
        Step::new(format!("{verb} {}", self.words), format!("mock.{control}({}{rest})", self.code))
    }

    /// The ways to use it. An edit box gets `text`, and a slider goes to `part` of its range.
    pub fn uses(&self, client: &Client, text: &str, part: f64) -> Vec<Step> {
        let (ui, id, mut steps) = (client.ui(), self.id, Vec::new());
        let (kind, handles) = (ui[id].kind(), |script| ui.handles(id, script));
        if handles(Script::OnEnter) {
            steps.push(self.step("hover", "hover", ""));
        }
        if kind == Kind::EditBox {
            let line = quote_all(format!("{text}\n").as_bytes());
            steps.push(self.step(&format!("enter \"{text}\" in"), "typeText", &format!(", {line}")));
        } else if kind == Kind::Slider {
            let value = ui.range(id).min + part * (ui.range(id).max - ui.range(id).min);
            steps.push(self.step(&format!("slide to {value}:"), "slide", &format!(", {value}")));
        } else if CLICK_SCRIPTS.into_iter().any(handles) || kind == Kind::ColorSelect {
            steps.push(self.step("click", "click", ""));
            let is_registered =
                |down| kind.is(Kind::Button) && ui.button(id).clicks.contains(MouseButton::Right, down);
            if is_registered(true) || is_registered(false) || !handles(Script::OnClick) {
                steps.push(self.step("right-click", "click", ", \"RightButton\""));
            }
        }
        steps
    }
}

#[derive(Default)]
pub struct Explorer {
    /// The controls that have been used, and those of the default UI that are always there.
    known: HashSet<Look>,
    /// What was on the screen at the last look.
    in_view: HashSet<Look>,
    /// The controls to use, last first, each with the step that brought it up.
    waiting: Vec<(Look, Option<usize>)>,
    pub used: usize,
}

impl Explorer {
    /// Leaves alone what the default UI shows now, unless an addon has a hand in it.
    pub fn new(client: &Client) -> Self {
        let is_addons =
            |id| has_addon_script(client, id) || client.ui()[id].name() == Some("AddonCompartmentFrame");
        let of_game = on_screen(client).into_iter().filter(|(id, _)| !is_addons(*id));
        let in_view = on_screen(client).into_iter().map(|(_, look)| look).collect();
        Self { known: of_game.map(|(_, look)| look).collect(), in_view, ..Self::default() }
    }

    /// Uses what the step `after` has brought up, and what that brings up in turn.
    pub fn explore(&mut self, play: &mut Play, after: Option<usize>) {
        self.look(play, after);
        let (end, mut returns) = (MOST_CONTROLS.min(self.used + MOST_AT_ONCE), 0);
        // Controls that one return did not bring back are not worth another.
        let mut lost = HashSet::new();
        while let Some((look, mut after)) = self.waiting.pop().filter(|_| self.used < end && !play.is_over())
        {
            if self.known.contains(&look) {
                continue;
            }
            if !self.in_view.contains(&look) && returns < MOST_RETURNS && lost.insert(after) {
                returns += 1;
                let first = after;
                after = after.and_then(|step| self.return_to(play, step, &look));
                if after.is_some() {
                    lost.remove(&first);
                }
            }
            if self.in_view.contains(&look) {
                self.use_control(play, look, after);
            }
        }
        self.waiting.clear();
    }

    /// Uses what is on the screen anyway.
    pub fn explore_rest(&mut self, play: &mut Play) {
        self.in_view.clear();
        self.explore(play, None);
        self.clear_screen(play);
    }

    fn look(&mut self, play: &Play, after: Option<usize>) {
        let now = play.client().map(|client| on_screen(&client)).unwrap_or_default();
        let new =
            now.iter().rev().filter(|(_, look)| !self.in_view.contains(look) && !self.known.contains(look));
        self.waiting.extend(new.map(|(_, look)| (look.clone(), after)));
        self.in_view = now.into_iter().map(|(_, look)| look).collect();
    }

    /// Takes again as few of the steps that led to a control as bring it back.
    fn return_to(&mut self, play: &mut Play, step: usize, look: &Look) -> Option<usize> {
        let chain = lineage(&play.history, step);
        let is_action = |&index: &usize| play.history[index].step != Step::pause();
        let actions: Vec<_> =
            chain.into_iter().filter(is_action).map(|index| play.history[index].clone()).collect();
        if actions.iter().any(|taken| taken.has_reloaded) {
            return None;
        }
        for start in [actions.len().checked_sub(1)?, 0] {
            let mut after = actions[start].after;
            for taken in &actions[start..] {
                after = play.act(&taken.step, after).or(after);
            }
            self.look(play, after);
            if self.in_view.contains(look) {
                return after;
            }
        }
        None
    }

    fn use_control(&mut self, play: &mut Play, look: Look, after: Option<usize>) {
        let uses = |client: Client| {
            let mut alike = on_screen(&client).into_iter().filter(|(_, other)| *other == look);
            Some(alike.find_map(|(id, _)| Control::of(&client, id))?.uses(&client, "1", 1.0))
        };
        let Some(steps) = play.client().and_then(uses) else { return };
        self.known.insert(look);
        self.used += 1;
        for step in steps {
            if let Some(taken) = play.act(&step, after) {
                self.look(play, Some(taken));
            }
        }
    }

    /// Closes what Escape closes.
    pub fn clear_screen(&mut self, play: &mut Play) {
        for _ in 0..3 {
            let before = self.in_view.len();
            play.take(&Step::key("ESCAPE"), None);
            self.look(play, None);
            if self.in_view.len() == before {
                break;
            }
        }
        self.waiting.clear();
    }
}
