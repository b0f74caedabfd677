//! Choosing and placing the pictures of things, and of the viewer's weapon.

use std::cmp::Reverse;
use std::ops::Range;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::tables::{FrameId, StateId, StateRow, ThingFlags, ThingKind};
use ticlock_sim::{GameVersion, Power, Seat, Thing, ThingId, WeaponSprite};

use crate::art::PictureId;
use crate::light::{Light, Nearness};
use crate::projection::{Billboard, Projection};
use crate::scene::Scene;
use crate::{Camera, Canvas};

/// A ghost that is any nearer would fill the view, and at a level's start it stands in the viewer.
const NEAREST_GHOST: Fixed = Fixed::from_int(48);

/// A see-through figure that is drawn among the level's things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GhostSprite {
    /// Where its feet are, and which way it faces.
    pub place: Camera,
    /// Its picture.
    pub frame: FrameId,
    /// The seat whose colour it wears.
    pub colour: Seat,
}

/// How a sprite's pixels are coloured.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shading {
    /// Lit, in the colours of a seat other than the first, if any.
    Lit(Light, Nearness, Option<Seat>),
    /// Lit, and mixed with what is behind it.
    Translucent(Light, Nearness),
    /// Not at all: what is behind it shimmers.
    Fuzz,
    /// Only every other one, bright and in a seat's colours.
    Ghost(Seat),
}

#[derive(Clone, Debug)]
#[doc(alias = "vissprite_t")]
pub(crate) struct Sprite {
    pub picture: PictureId,
    pub flipped: bool,
    pub billboard: Billboard,
    /// The height of the picture's top above the eye.
    pub top: Fixed,
    pub shading: Shading,
    /// The rows outside which deep water hides it.
    pub rows: Range<i32>,
}

/// A sprite that stands in the level, where walls may hide it.
#[derive(Clone, Debug)]
pub(crate) struct StandingSprite {
    pub sprite: Sprite,
    pub position: Vec2,
    /// The height of its feet above the eye.
    pub feet: Fixed,
    /// Its place among all things, oldest first.
    seniority: usize,
}

#[derive(Default)]
pub(crate) struct Sprites {
    /// From far to near.
    pub things: Vec<StandingSprite>,
    /// The weapon, then its flash.
    pub held: Vec<Sprite>,
}

impl Sprites {
    /// Projects the things in the sectors that are `reached`, and the viewer's weapon.
    #[doc(alias = "R_AddSprites")]
    pub fn gather<P: Projection>(&mut self, scene: &Scene, projection: &P, reached: &[bool]) {
        let own_body = scene.viewer.and_then(|seat| scene.state.players[seat].body);
        self.things.clear();
        for (seniority, (id, thing)) in scene.state.level.things().enumerate() {
            let shown = reached[thing.sector.index()] && !thing.is(ThingFlags::UNSEEN);
            if shown && Some(id) != own_body {
                self.things.extend(project_thing(scene, projection, (id, thing), seniority));
            }
        }
        for ghost in scene.ghosts {
            if reached[scene.geometry.map.sector_at(ghost.place.position).index()] {
                self.things.extend(project_ghost(scene, projection, ghost));
            }
        }
        self.things.sort_unstable_by_key(|it| (it.sprite.billboard.scale, Reverse(it.seniority)));

        self.held.clear();
        if let Some(seat) = scene.viewer {
            let player = &scene.state.players[seat];
            let parts = [player.weapon_sprite, player.flash_sprite];
            self.held.extend(
                parts.iter().filter_map(|part| project_held(scene, projection, seat, part)),
            );
        }
    }
}

fn frame_light(scene: &Scene, frame: &StateRow, thing: &Thing) -> Light {
    match frame.glows {
        true => scene.lighting.glow(),
        false if scene.state.settings.version < GameVersion::Mbf => {
            scene.lighting.light(scene.state.level[thing.sector].light, 0)
        }
        false => {
            let look = scene.look_of(thing.sector, false);
            scene.lighting.light(look.floor.light.midpoint(look.ceiling.light), 0)
        }
    }
}

/// `R_ProjectSprite`.
fn project_thing<P: Projection>(
    scene: &Scene,
    projection: &P,
    (id, thing): (ThingId, &Thing),
    seniority: usize,
) -> Option<StandingSprite> {
    let place = Camera { angle: thing.angle, ..scene.blend.thing(id, thing) };
    let frame = &scene.tables[thing.state];
    let mut standing =
        project_standing(scene, projection, (place, frame), seniority, |billboard| {
            let is_dressed = |&seat: &Seat| seat != Seat::FIRST || thing.kind == ThingKind::Player;
            match thing.is(ThingFlags::SHADOW) {
                true => Shading::Fuzz,
                false if thing.is(ThingFlags::TRANSLUCENT) && scene.transfers.is_some() => {
                    Shading::Translucent(
                        frame_light(scene, frame, thing),
                        projection.nearness(billboard.scale),
                    )
                }
                false => Shading::Lit(
                    frame_light(scene, frame, thing),
                    projection.nearness(billboard.scale),
                    Seat::new(thing.colour()).filter(is_dressed),
                ),
            }
        })?;
    if scene.transfers.is_some() {
        let StandingSprite { sprite, feet, .. } = &mut standing;
        sprite.rows = scene.rows_in_layer(thing.sector, *feet..sprite.top, &sprite.billboard);
    }
    Some(standing)
}

fn project_ghost<P: Projection>(
    scene: &Scene,
    projection: &P,
    &GhostSprite { place, frame, colour }: &GhostSprite,
) -> Option<StandingSprite> {
    let distance = (place.position - scene.eye.position).rough_length();
    if (Fixed::ZERO..NEAREST_GHOST).contains(&distance) {
        return None;
    }
    let look = (place, &scene.tables[StateId::from(frame)]);
    project_standing(scene, projection, look, usize::MAX, |_| Shading::Ghost(colour))
}

#[inline]
fn project_standing<P: Projection>(
    scene: &Scene,
    projection: &P,
    (place, frame): (Camera, &StateRow),
    seniority: usize,
    shading: impl FnOnce(&Billboard) -> Shading,
) -> Option<StandingSprite> {
    let spot = projection.spot(place.position)?;
    let seen_from = scene.eye.position.angle_to(place.position) + Angle::DEG_180 - place.angle;
    let rotation = (seen_from + Angle::DEG_45.part(2)).to_bits() / Angle::DEG_45.to_bits();
    let (picture, flipped) = scene.art.pose(frame, rotation as usize)?;

    let masked_picture = scene.art.sprite(picture);
    let billboard = projection.billboard(
        spot,
        Fixed::from_int(-masked_picture.left_offset),
        masked_picture.width(),
    );
    if billboard.columns.is_empty() {
        return None;
    }
    let (shading, feet) = (shading(&billboard), place.z - scene.eye.z);
    let top = feet + Fixed::from_int(masked_picture.top_offset);
    let sprite = Sprite { picture, flipped, billboard, top, shading, rows: 0..i32::MAX };
    Some(StandingSprite { sprite, position: place.position, feet, seniority })
}

/// `R_DrawPSprite`.
fn project_held<P: Projection>(
    scene: &Scene,
    projection: &P,
    seat: Seat,
    part: &WeaponSprite,
) -> Option<Sprite> {
    let (player, frame) = (&scene.state.players[seat], &scene.tables[part.state?]);
    let (picture, flipped) = scene.art.pose(frame, 0)?;
    let masked_picture = scene.art.sprite(picture);
    let offset = part.offset + scene.blend.weapon_lag(seat, player);
    let left = offset.x - Fixed::from_int(Canvas::PAGE_WIDTH / 2 + masked_picture.left_offset);
    let top = Fixed::from_int(Canvas::PAGE_HEIGHT / 2 + masked_picture.top_offset) + Fixed::ONE / 2
        - offset.y;
    let shading = match player.shows_power(Power::Invisibility) {
        true => Shading::Fuzz,
        false => Shading::Lit(
            frame_light(scene, frame, scene.state.body(seat)?),
            Nearness::CLOSEST,
            None,
        ),
    };
    let billboard = projection.billboard(projection.weapon_spot(), left, masked_picture.width());
    Some(Sprite { picture, flipped, billboard, top, shading, rows: 0..i32::MAX })
}
