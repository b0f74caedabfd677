//! Boom's generalised floors and ceilings, and its changes of flat.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{Plane, within_limit};
use super::triggers::Site;
use crate::WallPart;
use crate::state::{Ceiling, CeilingKind, Change, Crush, Direction, Floor, Machine};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct PlanePlan {
    pub plane: Plane,
    pub direction: Direction,
    pub speed: Fixed,
    pub target: PlaneTarget,
    pub change: Option<(ChangeKind, Model)>,
    pub crushes: bool,
}

/// Where a plane goes. The first three are among the neighbours' planes of its own sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum PlaneTarget {
    Highest,
    Lowest,
    Next,
    /// A floor to the lowest neighbouring ceiling, or a ceiling to the highest floor.
    NearestOpposite,
    OwnOpposite,
    ByTexture,
    By(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum ChangeKind {
    Flat,
    FlatAndNoSpecial,
    FlatAndSpecial,
}

/// The sector that a change copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Model {
    /// The one in front of the line.
    Trigger,
    /// The first neighbour at the height that the plane goes to.
    Numeric,
}

impl World<'_> {
    #[doc(alias("EV_DoGenFloor", "EV_DoGenCeiling"))]
    pub(super) fn start_custom_plane(
        &mut self,
        sector: SectorId,
        plan: PlanePlan,
        front: SectorId,
    ) {
        let PlanePlan { plane, direction, speed, .. } = plan;
        let goal = self.goal_of(sector, plan);
        let change = self.change_of(sector, plan, goal, front);
        let crush = if plan.crushes { Crush::Yes } else { Crush::No };
        let machine = match plane {
            Plane::Floor => Machine::Floor(Floor { direction, speed, goal, crush, change }),
            Plane::Ceiling => {
                let plain = self.new_ceiling(sector, CeilingKind::Custom);
                Machine::Ceiling(Ceiling {
                    direction,
                    speed,
                    low: goal,
                    high: goal,
                    crush,
                    change,
                    ..plain
                })
            }
        };
        self.start_machine(sector, machine);
    }

    fn goal_of(
        &self,
        sector: SectorId,
        PlanePlan { plane, direction, target, .. }: PlanePlan,
    ) -> Fixed {
        use {Plane::*, PlaneTarget::*};
        let (own, sign) =
            (plane.of(&self[sector]), if direction == Direction::Up { 1 } else { -1 });
        match (target, plane) {
            (Highest, Floor) | (NearestOpposite, Ceiling) => self.highest_floor_beside(sector),
            (Lowest, Ceiling) | (NearestOpposite, Floor) => self.lowest_ceiling_beside(sector),
            (Highest, Ceiling) => self.highest_ceiling_beside(sector),
            (Lowest, Floor) => self.lowest_floor_around(sector),
            (Next, _) => self.next_height(sector, plane, direction),
            (OwnOpposite, _) => plane.opposite().of(&self[sector]),
            (By(units), _) => own + Fixed::from_int(units * sign),
            (ByTexture, _) => {
                let part = if plane == Floor { WallPart::Lower } else { WallPart::Upper };
                within_limit(
                    own,
                    Fixed::from_int(self.shortest_texture(sector, part, false).floor() * sign),
                )
            }
        }
    }

    fn change_of(
        &self,
        sector: SectorId,
        plan: PlanePlan,
        goal: Fixed,
        front: SectorId,
    ) -> Option<Change> {
        let (kind, model) = plan.change?;
        let model = &self[match (model, plan.target) {
            (Model::Trigger, _) => front,
            (_, PlaneTarget::NearestOpposite | PlaneTarget::OwnOpposite) => {
                self.model_at(sector, plan.plane.opposite(), goal)?
            }
            _ => self.model_at(sector, plan.plane, goal)?,
        }];
        Some(Change {
            flat: if plan.plane == Plane::Floor { model.floor_flat } else { model.ceiling_flat },
            special: match kind {
                ChangeKind::Flat => None,
                ChangeKind::FlatAndNoSpecial => Some(0),
                ChangeKind::FlatAndSpecial => Some(model.special),
            },
        })
    }

    pub(super) fn take_change(&mut self, sector: SectorId, plane: Plane, change: Option<Change>) {
        let Some(Change { flat, special }) = change else { return };
        self.change_special(sector, special.unwrap_or(self[sector].special));
        let sector = &mut self[sector];
        match plane {
            Plane::Floor => sector.floor_flat = flat,
            Plane::Ceiling => sector.ceiling_flat = flat,
        }
    }

    #[doc(alias = "EV_DoChange")]
    pub(super) fn change_floors(&mut self, site: Site, model: Model) -> bool {
        for &sector in site.sectors {
            let model = match model {
                Model::Trigger => Some(site.model),
                Model::Numeric => self.model_at(sector, Plane::Floor, self[sector].floor),
            };
            self.take_change(sector, Plane::Floor, model.map(|model| self.floor_like(model)));
        }
        !site.sectors.is_empty()
    }

    pub(super) fn floor_like(&self, model: SectorId) -> Change {
        Change { flat: self[model].floor_flat, special: Some(self[model].special) }
    }
}
