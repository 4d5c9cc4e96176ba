//! Plays animation groups on the clock that it is handed.
//!
//! A group's animations run in steps, one for each order; a step lasts as long as its longest
//! animation. Everything follows from the time into the round, so a long frame skips nothing.
//! A group stands still while its region is not visible (unconfirmed).

use smallvec::SmallVec;

use crate::geometry::{clamp, saturate};
use crate::visibility::alpha_byte;
use crate::{Kind, Looping, Playback, Script, Ui, WidgetId};

/// Sixty frames of 1/60 s add up to a second only within this.
const TOLERANCE: f64 = 1e-9;

/// A group's animations in order of playing, each with the time at which its step starts.
type Schedule = SmallVec<(WidgetId, f64), 4>;

impl Ui {
    /// How long one round of the group lasts.
    pub fn group_duration(&self, group: WidgetId) -> f64 {
        self.schedule(group).1
    }

    fn schedule(&self, group: WidgetId) -> (Schedule, f64) {
        let mut schedule: Schedule = self.owned(group).map(|id| (id, 0.0)).collect();
        let direction = if self.group(group).is_reversed { -1 } else { 1 };
        schedule.sort_by_key(|&(id, _)| direction * i64::from(self.animation(id).order.max(1)));
        let (mut order, mut start, mut end) = (None, 0.0, 0.0_f64);
        for (id, starts_at) in &mut schedule {
            let animation = self.animation(*id);
            if order.replace(animation.order.max(1)) != Some(animation.order.max(1)) {
                start = end;
            }
            *starts_at = start;
            end = end.max(start + animation.length());
        }
        (schedule, end)
    }

    /// Starts the group `offset` seconds into a round, or resumes it. A playing one plays on.
    pub fn play(&mut self, id: WidgetId, reversed: bool, offset: f64) {
        let group = self.group_mut(id);
        let before = std::mem::replace(&mut group.playback, Playback::Playing);
        group.is_finishing = false;
        match before {
            Playback::Playing => return,
            Playback::Paused => self.move_animations(id, Playback::Paused, Playback::Playing, None),
            Playback::Stopped | Playback::Done => {
                (group.is_reversed, group.elapsed) = (reversed, offset.max(0.0));
                self.begin_round(id);
            }
        }
        self.list_group(id);
        self.call(id, Script::OnPlay, []);
    }

    pub fn pause(&mut self, id: WidgetId) {
        if self.group(id).playback == Playback::Playing {
            self.group_mut(id).playback = Playback::Paused;
            self.move_animations(id, Playback::Playing, Playback::Paused, Some(Script::OnPause));
            self.call(id, Script::OnPause, []);
        }
    }

    /// Stops the group, which undoes what it did to its targets.
    pub fn stop(&mut self, id: WidgetId) {
        if matches!(self.group(id).playback, Playback::Playing | Playback::Paused) {
            self.end_playback(id, Playback::Stopped);
            for from in [Playback::Playing, Playback::Paused] {
                self.move_animations(id, from, Playback::Stopped, Some(Script::OnStop));
            }
            self.rewind(id);
            self.call(id, Script::OnStop, [true.into()]);
        }
    }

    /// Lets the group end with its current round.
    pub fn finish(&mut self, id: WidgetId) {
        let group = self.group_mut(id);
        group.is_finishing = matches!(group.playback, Playback::Playing | Playback::Paused);
    }

    /// Moves every running group on by the time that a frame took.
    pub fn advance_animations(&mut self, elapsed: f64) {
        let mut groups = std::mem::take(&mut self.clock.groups);
        groups.retain(|&id| {
            if self.is_running(id) {
                self.advance_group(id, elapsed);
            }
            let stays = self.is_running(id);
            self.group_mut(id).is_listed = stays;
            stays
        });
        self.clock.groups = groups;
    }

    fn is_running(&self, id: WidgetId) -> bool {
        self.group(id).playback == Playback::Playing
            && self[id].parent.is_some_and(|region| self[region].visible)
    }

    pub(crate) fn list_group(&mut self, id: WidgetId) {
        if self.is_running(id) && !std::mem::replace(&mut self.group_mut(id).is_listed, true) {
            self.clock.groups.push(id);
        }
    }

    fn advance_group(&mut self, id: WidgetId, elapsed: f64) {
        let (schedule, duration) = self.schedule(id);
        let group = self.group_mut(id);
        group.elapsed += (elapsed * group.speed).max(0.0);
        let time = group.elapsed;
        for (animation, starts_at) in schedule {
            self.advance_animation(id, animation, time - starts_at, elapsed);
        }
        self.call(id, Script::OnUpdate, [elapsed.into()]);
        if time + TOLERANCE < duration {
            return;
        }

        let group = self.group_mut(id);
        let requested = group.is_finishing;
        if requested || group.looping == Looping::None {
            self.end_playback(id, Playback::Done);
            self.call(id, Script::OnFinished, [requested.into()]);
        } else {
            group.is_reversed ^= group.looping == Looping::Bounce;
            group.elapsed = ((time - duration).max(0.0) % duration).max(0.0);
            let direction = if group.is_reversed { "REVERSE" } else { "FORWARD" };
            self.call(id, Script::OnLoop, [direction.into()]);
            self.begin_round(id);
        }
    }

    fn advance_animation(&mut self, group: WidgetId, id: WidgetId, time: f64, elapsed: f64) {
        if time < -TOLERANCE || self.animation(id).playback == Playback::Done {
            return;
        }
        self.seek(group, id, time);
        self.call(id, Script::OnUpdate, [elapsed.into()]);
        if time + TOLERANCE >= self.animation(id).length() {
            self.animation_mut(id).playback = Playback::Done;
            self.call(id, Script::OnFinished, [self.group(group).is_finishing.into()]);
        }
    }

    /// Puts an animation `time` seconds into its turn, starting it if need be.
    fn seek(&mut self, group: WidgetId, id: WidgetId, time: f64) {
        let is_reversed = self.group(group).is_reversed;
        let animation = self.animation_mut(id);
        let before = std::mem::replace(&mut animation.playback, Playback::Playing);
        animation.elapsed = clamp(time, 0.0, animation.length());
        let active = time - if is_reversed { animation.end_delay } else { animation.start_delay };
        let is_over = active + TOLERANCE >= animation.duration;
        let progress = if is_over { 1.0 } else { saturate(active / animation.duration) };
        animation.progress = if is_reversed { 1.0 - progress } else { progress };
        if before == Playback::Stopped {
            self.call(id, Script::OnPlay, []);
        }
        if active >= -TOLERANCE
            && let Some(target) = self.faded_by(id)
        {
            self[target].animated_alpha = Some(alpha_byte(self.animation(id).alpha()));
        }
    }

    fn faded_by(&self, animation: WidgetId) -> Option<WidgetId> {
        self.animation_target(animation).filter(|_| self[animation].kind == Kind::Alpha)
    }

    fn begin_round(&mut self, group: WidgetId) {
        self.rewind(group);
        let time = self.group(group).elapsed;
        for (id, starts_at) in self.schedule(group).0 {
            if starts_at <= time {
                self.seek(group, id, time - starts_at);
            }
        }
    }

    fn rewind(&mut self, group: WidgetId) {
        for (id, _) in self.schedule(group).0 {
            let animation = self.animation_mut(id);
            (animation.playback, animation.elapsed, animation.progress) = (Playback::Stopped, 0.0, 0.0);
        }
    }

    fn end_playback(&mut self, id: WidgetId, playback: Playback) {
        let group = self.group_mut(id);
        (group.playback, group.elapsed, group.is_finishing) = (playback, 0.0, false);
        let keeps_alpha = group.to_final_alpha && playback == Playback::Done;
        for (animation, _) in self.schedule(id).0 {
            if let Some(target) = self.faded_by(animation) {
                self[target].animated_alpha = None;
                if keeps_alpha {
                    self.set_alpha(target, self.animation(animation).alpha());
                }
            }
        }
    }

    /// Moves the group's animations from one state to another, calling a script of each.
    fn move_animations(&mut self, group: WidgetId, from: Playback, to: Playback, script: Option<Script>) {
        for (id, _) in self.schedule(group).0 {
            if self.animation(id).playback == from {
                self.animation_mut(id).playback = to;
                if let Some(script) = script {
                    self.call(id, script, []);
                }
            }
        }
    }

    /// Undoes what an animation is doing, as it leaves its group.
    pub(crate) fn release_animation(&mut self, group: WidgetId, id: WidgetId) {
        let animation = self.animation_mut(id);
        if std::mem::take(&mut animation.playback) != Playback::Stopped
            && let Some(target) = animation.target.or(self[group].parent)
        {
            self[target].animated_alpha = None;
        }
    }
}
