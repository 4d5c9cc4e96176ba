//! Turns anchors into rectangles.
//!
//! Addons set many points and read few sizes, so nothing is computed until someone asks or a
//! frame is drawn. A change marks the region stale, along with all that is anchored to it.
//!
//! Invariant: whatever depends on a stale region is stale too, so marking stops at the first
//! stale one. Marking and solving keep their own stack, as a chain may be of any length.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use crate::anchors::Link;
use crate::geometry::single;
use crate::widget::Part;
use crate::{Insets, Kind, Point, Rect, Script, Ui, WidgetId};

/// The layout of each widget. It is kept apart, with copies of the few facts that solving needs, so
/// that a long chain stays in the processor's cache (the `chain` scene of the widgets benchmark).
#[derive(Debug, Default)]
pub(crate) struct Layouts(pub(crate) Vec<Layout>);

impl Index<WidgetId> for Layouts {
    type Output = Layout;

    #[inline]
    fn index(&self, id: WidgetId) -> &Layout {
        &self.0[id.index()]
    }
}

impl IndexMut<WidgetId> for Layouts {
    #[inline]
    fn index_mut(&mut self, id: WidgetId) -> &mut Layout {
        &mut self.0[id.index()]
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    kind: Kind,
    pub(crate) visible: bool,
    pub(crate) links: SmallVec<Link, 2>,
    /// The anchors whose target this is.
    pub(crate) dependents: SmallVec<(WidgetId, Point), 2>,
    /// See `dependencies.rs`.
    pub(crate) rank: i64,
    pub(crate) mark: u64,
    /// The size as set; 0 is none.
    width: f32,
    height: f32,
    scale: f32,
    ignores_parent_scale: bool,
    pub(crate) effective_scale: f64,
    /// Whether its parent, a control, moves it from where its anchors put it.
    pub(crate) steered: bool,
    /// Whether its own geometry is secret, or may not be measured.
    pub(crate) secret: bool,
    restricted: bool,
    /// Only frames have these two. They are here so that solving reads nothing outside the widget,
    /// which the `chain` scene of the `widgets` benchmark shows.
    pub(crate) clamped: bool,
    /// The size that `OnSizeChanged` last reported.
    reported_size: (f32, f32),

    stale: bool,
    queued: bool,
    /// The solution, in screen units, and what it took on from the regions that it depends on.
    rect: Option<Rect>,
    anchoring_secret: bool,
    anchoring_restricted: bool,
}

impl Layout {
    pub(crate) fn new(id: WidgetId, kind: Kind) -> Self {
        Self {
            kind,
            visible: true,
            links: SmallVec::new(),
            dependents: SmallVec::new(),
            rank: id.index() as i64,
            mark: 0,
            width: 0.0,
            height: 0.0,
            scale: 1.0,
            ignores_parent_scale: false,
            effective_scale: 1.0,
            steered: false,
            secret: false,
            restricted: false,
            clamped: false,
            reported_size: (0.0, 0.0),
            stale: true,
            queued: false,
            rect: None,
            anchoring_secret: false,
            anchoring_restricted: false,
        }
    }
}

/// Where anchors put the low edge, the middle and the high edge along one axis.
#[derive(Clone, Copy, Default)]
struct Axis([Option<f64>; 3]);

impl Axis {
    /// The distance between the edges, if both are anchored.
    fn span(self) -> Option<f64> {
        Some(self.0[2]? - self.0[0]?)
    }

    /// The low edge and the length.
    fn solve(self, length: Option<f64>) -> Option<(f64, f64)> {
        match (self.0, length) {
            ([Some(low), _, Some(high)], _) => Some((low, high - low)),
            ([Some(low), _, _], Some(length)) => Some((low, length)),
            ([_, _, Some(high)], Some(length)) => Some((high - length, length)),
            ([_, Some(middle), _], Some(length)) => Some((middle - length / 2.0, length)),
            ([Some(low), Some(middle), _], None) => Some((low, 2.0 * (middle - low))),
            ([_, Some(middle), Some(high)], None) => Some((2.0 * middle - high, 2.0 * (high - middle))),
            _ => None,
        }
    }
}

fn nonzero(length: f64) -> Option<f64> {
    (length != 0.0).then_some(length)
}

impl Ui {
    /// The size as set, whatever the anchors make of it. 0 is none.
    pub fn set_size_of(&self, id: WidgetId) -> (f64, f64) {
        let layout = &self.layouts[id];
        (layout.width.into(), layout.height.into())
    }

    pub fn set_size(&mut self, id: WidgetId, width: f64, height: f64) {
        let layout = &mut self.layouts[id];
        let size = (width as f32, height as f32);
        if (layout.width, layout.height) != size {
            (layout.width, layout.height) = size;
            self.invalidate(id);
        }
    }

    pub fn set_width(&mut self, id: WidgetId, width: f64) {
        self.set_size(id, width, self.layouts[id].height.into());
    }

    pub fn set_height(&mut self, id: WidgetId, height: f64) {
        self.set_size(id, self.layouts[id].width.into(), height);
    }

    pub fn scale(&self, id: WidgetId) -> f64 {
        self.layouts[id].scale.into()
    }

    /// The product of its own scale and those of its ancestors.
    pub fn effective_scale(&self, id: WidgetId) -> f64 {
        self.layouts[id].effective_scale
    }

    /// Sets the region's own scale, which must be above 0.
    pub fn set_scale(&mut self, id: WidgetId, scale: f64) {
        self.layouts[id].scale = scale as f32;
        self.rescale(id);
    }

    pub fn ignores_parent_scale(&self, id: WidgetId) -> bool {
        self.layouts[id].ignores_parent_scale
    }

    pub fn set_ignores_parent_scale(&mut self, id: WidgetId, ignores: bool) {
        self.layouts[id].ignores_parent_scale = ignores;
        self.rescale(id);
    }

    pub(crate) fn rescale(&mut self, root: WidgetId) {
        let enter = |ui: &mut Self, id: WidgetId| {
            let parent = ui[id].parent.filter(|_| !ui.layouts[id].ignores_parent_scale);
            let scale = ui.scale(id) * parent.map_or(1.0, |parent| ui.effective_scale(parent));
            std::mem::replace(&mut ui.layouts[id].effective_scale, scale) != scale
        };
        self.walk(root, enter, Self::invalidate);
    }

    /// Makes the region's geometry secret, and so that of all that is anchored to it.
    pub fn set_geometry_secret(&mut self, id: WidgetId, secret: bool) {
        if std::mem::replace(&mut self.layouts[id].secret, secret) != secret {
            self.hides_geometry = true;
            self.invalidate(id);
        }
    }

    /// Forbids addons to measure the region, and so all that is anchored to it.
    pub fn restrict_anchoring(&mut self, id: WidgetId) {
        self.layouts[id].restricted = true;
        self.hides_geometry = true;
        self.invalidate(id);
    }

    /// Whether the region's own geometry is secret.
    pub fn is_geometry_secret(&self, id: WidgetId) -> bool {
        self.layouts[id].secret
    }

    /// False means that no anchoring is secret or restricted, which spares solving to find out.
    pub fn hides_any_geometry(&self) -> bool {
        self.hides_geometry
    }

    pub fn is_anchoring_secret(&mut self, id: WidgetId) -> bool {
        self.solve(id);
        self.layouts[id].anchoring_secret
    }

    pub fn is_anchoring_restricted(&mut self, id: WidgetId) -> bool {
        self.solve(id);
        self.layouts[id].anchoring_restricted
    }

    /// Whether it has a rectangle that is up to date. Solves nothing.
    pub fn is_rect_valid(&self, id: WidgetId) -> bool {
        !self.layouts[id].stale && self.layouts[id].rect.is_some()
    }

    /// Its rectangle in screen units, if its anchors give it one.
    pub fn screen_rect(&mut self, id: WidgetId) -> Option<Rect> {
        self.solve(id);
        self.layouts[id].rect
    }

    /// Its rectangle in its own units, if its anchors give it one.
    pub fn rect(&mut self, id: WidgetId) -> Option<Rect> {
        Some(self.screen_rect(id)?.in_scale(self.effective_scale(id)))
    }

    /// The size of its rectangle or, without one, that which it would take.
    pub fn size(&mut self, id: WidgetId) -> (f64, f64) {
        if let Some(rect) = self.rect(id) {
            return (rect.width, rect.height);
        }
        let (width, height) = self.set_size_of(id);
        let (width, height) = self.fit_content(id, nonzero(width), nonzero(height));
        (single(width.unwrap_or(0.0)), single(height.unwrap_or(0.0)))
    }

    /// The rectangle, in screen units, around it and all that is shown inside it.
    pub fn bounds(&mut self, root: WidgetId) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        let enter = |ui: &mut Self, id: WidgetId| {
            let counts = id == root || ui[id].shown;
            if counts && let Some(rect) = ui.screen_rect(id) {
                bounds = Some(bounds.map_or(rect, |bounds| bounds.union(rect)));
            }
            counts && !ui.clips(id)
        };
        self.walk(root, enter, |_, _| {});
        bounds
    }

    /// Marks the region stale, and all that depends on it.
    pub(crate) fn invalidate(&mut self, id: WidgetId) {
        let was_stale = std::mem::replace(&mut self.layouts[id].stale, true);
        self.solve_next_frame(id);
        if was_stale || self.layouts[id].dependents.is_empty() {
            return;
        }
        let mut stack = std::mem::take(&mut self.scratch);
        stack.push(id);
        while let Some(id) = stack.pop() {
            for index in 0..self.layouts[id].dependents.len() {
                let (dependent, _) = self.layouts[id].dependents[index];
                if !std::mem::replace(&mut self.layouts[dependent].stale, true) {
                    self.solve_next_frame(dependent);
                    stack.push(dependent);
                }
            }
        }
        self.scratch = stack;
    }

    #[inline]
    pub(crate) fn solve_next_frame(&mut self, id: WidgetId) {
        let layout = &mut self.layouts[id];
        if !layout.queued && layout.stale && layout.visible && !layout.links.is_empty() {
            layout.queued = true;
            self.unsolved.push(id);
        }
    }

    /// Solves every visible region that is stale, as the game does before it draws.
    pub fn solve_visible(&mut self) {
        let mut unsolved = std::mem::take(&mut self.unsolved);
        for id in unsolved.drain(..) {
            self.layouts[id].queued = false;
            if self.layouts[id].visible {
                self.solve(id);
            }
        }
        unsolved.append(&mut self.unsolved);
        self.unsolved = unsolved;
    }

    #[inline]
    pub(crate) fn solve(&mut self, id: WidgetId) {
        if self.layouts[id].stale {
            self.solve_stale(id);
        }
    }

    fn solve_stale(&mut self, id: WidgetId) {
        let mut stack = std::mem::take(&mut self.scratch);
        let mut next = Some(id);
        while let Some(id) = next {
            let mut targets = self.layouts[id].links.iter().filter_map(|link| link.anchor.target);
            next = targets.find(|&target| self.layouts[target].stale);
            if next.is_some() {
                stack.push(id);
            } else {
                self.solve_one(id);
                next = stack.pop();
            }
        }
        self.scratch = stack;
    }

    /// Solves a region whose targets are all solved.
    fn solve_one(&mut self, id: WidgetId) {
        self.steps += 1;
        self.disturb_mouse();
        let layout = &self.layouts[id];
        let scale = layout.effective_scale;
        let (mut secret, mut restricted) = (layout.secret, layout.restricted);
        let (mut across, mut up, mut is_placed) = (Axis::default(), Axis::default(), true);
        for Link { anchor, .. } in &layout.links {
            let rect = anchor.target.map_or(Some(self.screen), |target| {
                let target = &self.layouts[target];
                secret |= target.anchoring_secret;
                restricted |= target.anchoring_restricted;
                target.rect
            });
            let Some(rect) = rect else {
                is_placed = false;
                continue;
            };
            let (x, y) = rect.point(anchor.target_point);
            across.0[anchor.point.column()].get_or_insert(x + f64::from(anchor.x) * scale);
            up.0[anchor.point.row()].get_or_insert(y + f64::from(anchor.y) * scale);
        }

        let width = across.span().map(|span| span / scale).or(nonzero(layout.width.into()));
        let height = up.span().map(|span| span / scale).or(nonzero(layout.height.into()));
        let (width, height) = self.fit_content(id, width, height);
        let rect = across
            .solve(width.map(|width| width * scale))
            .zip(up.solve(height.map(|height| height * scale)))
            .filter(|_| is_placed)
            .map(|((left, width), (bottom, height))| Rect { left, bottom, width, height })
            .map(|rect| self.adjust(id, rect));

        let layout = &mut self.layouts[id];
        (layout.stale, layout.rect) = (false, rect);
        (layout.anchoring_secret, layout.anchoring_restricted) = (secret, restricted);
        if let Some(rect) = rect {
            self.report_size(id, (single(rect.width / scale), single(rect.height / scale)));
        }
    }

    /// Fills in, from what the region holds, the lengths that neither anchors nor a size gave.
    fn fit_content(
        &mut self,
        id: WidgetId,
        width: Option<f64>,
        height: Option<f64>,
    ) -> (Option<f64>, Option<f64>) {
        let kind = self.layouts[id].kind;
        if kind.is_frame() && kind != Kind::EditBox {
            return (width, height);
        }
        match &self[id].part {
            Part::FontString(_) => {
                let (width, height) = self.fit_text(id, width, height);
                (Some(width), Some(height))
            }
            Part::Texture(texture) => {
                let natural = texture.natural_size();
                (width.or(natural), height.or(natural))
            }
            Part::EditBox(_) => (width, self.edit_box_height(id, width).or(height)),
            _ => (width, height),
        }
    }

    /// Applies what moves a rectangle after its anchors have placed it.
    fn adjust(&self, id: WidgetId, mut rect: Rect) -> Rect {
        let layout = &self.layouts[id];
        if layout.steered
            && let Some(parent) = self[id].parent
        {
            rect = self.steer(parent, id, rect, self.layouts[parent].rect);
        }
        if layout.clamped {
            let Insets { left, right, top, bottom } = self.frame(id).clamp_insets;
            let insets = Insets { left, right: -right, top: -top, bottom };
            let kept = rect.inset(insets, layout.effective_scale);
            // What is larger than the screen keeps its left and top edges on it.
            rect.left += (self.screen.right() - kept.right()).min(0.0).max(-kept.left);
            rect.bottom += (-kept.bottom).max(0.0).min(self.screen.top() - kept.top());
        }
        rect
    }

    fn report_size(&mut self, id: WidgetId, size: (f64, f64)) {
        // Far from the origin, moving a frame can change the last bit of its size.
        let differs = |a: f32, b: f64| (f64::from(a) - b).abs() > 1e-3;
        let (width, height) = self.layouts[id].reported_size;
        if (differs(width, size.0) || differs(height, size.1)) && self.layouts[id].kind.is_frame() {
            self.layouts[id].reported_size = (size.0 as f32, size.1 as f32);
            self.call(id, Script::OnSizeChanged, [size.0.into(), size.1.into()]);
            self.scroll_range_may_change(id);
        }
    }
}
