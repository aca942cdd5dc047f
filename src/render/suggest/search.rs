//! Corrects the first guess by drawing small pictures. It counts trials, not time, so its result is always the same.

use std::collections::BTreeMap;

use super::guess::{Kind, Knob};
use super::{Plan, Shape, Subject, Suggestion};
use crate::diagnostic::Result;
use crate::render::picture::is_one_color;
use crate::render::raster::{Conventions, Draw, Footprint};
use crate::render::{Bindings, Scene};
use crate::{Code, Stage};

const TRIAL_SIDE: u32 = 32;
/// A shader that needs more steps, or a larger mesh, gets fewer trials.
const STEPS_AND_TRIALS: [(u64, usize); 3] = [(50_000, 400), (500_000, 40), (5_000_000, 4)];
const VERTICES_FOR_ALL_TRIALS: usize = 20_000;

/// Variety is the entropy of a picture's colours, in bits. Past this, the guess stands.
const RICH: f64 = 3.0;
/// Below this there is next to nothing to see, so the mesh and the camera may change too.
const BLANK: f64 = 0.5;
/// What a change must add, to be worth leaving the guess.
const GAIN: f64 = 0.4;

struct Search<'a> {
    subject: &'a Subject<'a>,
    plan: Plan,
    variety: f64,
    max_steps: u64,
    trials_left: usize,
}

impl Subject<'_> {
    pub(super) fn best(&self) -> Result<Suggestion> {
        let mut search = Search { subject: self, plan: self.first_plan(), variety: 0.0, max_steps: 0, trials_left: 0 };
        // A vertex stage on its own cannot be drawn.
        let can_draw = self.modules.last().is_some_and(|module| module.stage == Stage::Fragment);
        if can_draw {
            search.start()?;
            search.aim();
            search.enrich();
        }
        Ok(Suggestion { is_one_color: can_draw && search.is_one_color(), ..self.suggestion(&search.plan, self.size) })
    }
}

impl Search<'_> {
    /// Finds a step limit that the first guess meets. If its loops never end, other values get the lowest.
    fn start(&mut self) -> Result<()> {
        let vertices = self.subject.shapes.first().map_or(0, |(shape, _)| shape.mesh().corners());
        for (steps, trials) in STEPS_AND_TRIALS.into_iter().chain([STEPS_AND_TRIALS[0]]) {
            (self.max_steps, self.trials_left) = (steps, trials / (1 + vertices / VERTICES_FOR_ALL_TRIALS));
            match self.picture(&self.plan) {
                Err(error) if error.code() == Code::Limit => {}
                other => return other.map(|_| ()),
            }
        }
        Ok(())
    }

    /// Looks for matrices that put the whole mesh into the picture, or for the count of vertices that fills it.
    fn aim(&mut self) {
        let (subject, first) = (self.subject, self.plan.clone());
        if let Some((Shape::Vertices(_), _)) = subject.shapes.first() {
            let mut widest = 0.0;
            for shape in 0..subject.shapes.len() {
                let plan = Plan { shape, ..first.clone() };
                let share = self.footprint(&plan).map_or(0.0, |footprint| footprint.share.min(1.0));
                if share > widest + 0.02 {
                    (self.plan, widest) = (plan, share);
                }
            }
        } else if subject.modules.len() > 1 && !first.flat {
            let movers = || subject.tree.knobs.iter().enumerate().filter(|(_, knob)| knob.may_move_vertices());
            // Names do not say whether the view is part of the model's matrix, and a stripped module has none.
            let unassigned = movers().filter(|(_, knob)| !knob.role().view && !knob.role().projection);
            let changes = unassigned.flat_map(|(knob, _)| [(knob, Knob::AS_VIEW), (knob, Knob::AS_CAMERA)]);
            let last_resort = movers().filter(|_| {
                !movers().any(|(_, knob)| knob.role().view && !knob.role().projection)
                    || !movers().any(|(_, knob)| knob.role().projection)
            });
            let changes = changes.chain(last_resort.map(|(knob, _)| (knob, Knob::AS_CAMERA)));
            let plans = std::iter::once(first.clone()).chain(changes.map(|(knob, choice)| first.with([knob], choice)));
            let plans = plans.flat_map(|plan| [plan.clone(), Plan { transposed: true, ..plan }]);
            let is_framed = |plan: &Plan| self.footprint(plan).is_ok_and(|it| it.is_framed);
            self.plan = plans.take(self.trials_left.max(8)).find(is_framed).unwrap_or(first);
        }
        self.variety = self.picture(&self.plan).map_or(0.0, |rgba| variety(&rgba));
    }

    /// Changes one value at a time. A blank picture may need several to change at once.
    fn enrich(&mut self) {
        let knobs = &self.subject.tree.knobs;
        let is_matrix = |knob: &Knob| matches!(knob.kind, Kind::Matrix { .. });
        for _ in 0..2 {
            let before = self.variety;
            for (index, knob) in knobs.iter().enumerate().filter(|(_, knob)| !is_matrix(knob)) {
                (0..knob.choices()).for_each(|choice| self.consider(RICH, self.plan.with([index], choice)));
            }
            for shape in 0..self.subject.shapes.len() {
                for (flat, transposed) in [(false, false), (true, false), (false, true)] {
                    self.consider(BLANK, Plan { shape, flat, transposed, ..self.plan.clone() });
                }
            }
            for (index, knob) in knobs.iter().enumerate() {
                let alike = || (0..knobs.len()).filter(|&other| knobs[other].kind == knob.kind);
                if is_matrix(knob) {
                    (0..knob.choices()).for_each(|choice| self.consider(BLANK, self.plan.with([index], choice)));
                }
                if self.variety < BLANK && self.trials_left > 0 && alike().next() == Some(index) && alike().count() > 1
                {
                    (1..knob.choices()).for_each(|choice| self.consider(BLANK, self.plan.with(alike(), choice)));
                }
            }
            if self.variety == before {
                break;
            }
        }
    }

    /// Tries a plan unless the picture has `enough` variety, and keeps it if it is clearly better.
    fn consider(&mut self, enough: f64, plan: Plan) {
        if self.variety >= enough || self.trials_left == 0 || plan == self.plan {
            return;
        }
        self.trials_left -= 1;
        let variety = self.picture(&plan).map_or(0.0, |rgba| variety(&rgba));
        if variety > self.variety + GAIN || self.variety == 0.0 && variety > 0.0 {
            (self.plan, self.variety) = (plan, variety);
        }
    }

    fn is_one_color(&self) -> bool {
        self.picture(&self.plan).is_ok_and(|rgba| is_one_color(&rgba))
    }

    fn scene(&self, plan: &Plan) -> Scene {
        self.subject.suggestion(plan, (TRIAL_SIDE, TRIAL_SIDE)).scene().max_steps(self.max_steps)
    }

    fn picture(&self, plan: &Plan) -> Result<Vec<u8>> {
        match self.subject.modules {
            [alone] => Ok(Bindings::new(alone, &self.scene(plan))?.draw(alone)?.rgba),
            _ => self.with_draw(plan, |draw| draw.paint()),
        }
    }

    fn footprint(&self, plan: &Plan) -> Result<Footprint> {
        self.with_draw(plan, |draw| draw.footprint())
    }

    fn with_draw<T>(&self, plan: &Plan, work: impl Fn(&Draw) -> Result<T>) -> Result<T> {
        let (modules, scene) = ([0, 1].map(|stage| &self.subject.modules[stage]), self.scene(plan));
        let (bindings, geometry) = &Bindings::for_program(modules, &scene)?;
        work(&Draw { modules, bindings, geometry, pipeline: scene.pipeline, conventions: Conventions::default() })
    }
}

impl Plan {
    fn with(&self, knobs: impl IntoIterator<Item = usize>, choice: usize) -> Plan {
        let mut plan = self.clone();
        knobs.into_iter().for_each(|knob| plan.choices[knob] = choice);
        plan
    }
}

/// Colours that differ by little count as one.
fn variety(rgba: &[u8]) -> f64 {
    let mut counts = BTreeMap::<[u8; 4], u32>::new();
    for pixel in rgba.as_chunks().0 {
        *counts.entry(pixel.map(|channel| channel / 8)).or_default() += 1;
    }
    let shares = counts.values().map(|&count| f64::from(count) * 4.0 / rgba.len() as f64);
    shares.map(|share| -share * libm::log2(share)).sum()
}
