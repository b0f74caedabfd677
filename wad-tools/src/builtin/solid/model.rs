//! Models and what they are made of.

use super::shape::Shape;
use super::{Motion, Point, Vector};
use crate::builtin::paint::{Hue, Ink};

#[derive(Clone, Copy)]
pub enum Material {
    Matte(Ink),
    Shiny(Ink),
    /// Gives its own light, brightest where it faces the viewer.
    Glowing(Ink),
}

impl Material {
    pub const BLACK: Self = Self::Matte(Hue::Grey.at(0.1));
    pub const RUBBER: Self = Self::Matte(Hue::Grey.at(0.26));
    pub const GUNMETAL: Self = Self::Shiny(Hue::Steel.at(0.36));
    pub const STEEL: Self = Self::Shiny(Hue::Steel.at(0.62));
    pub const WHITE: Self = Self::Matte(Hue::Grey.at(0.88));
    pub const BRASS: Self = Self::Shiny(Hue::Yellow.at(0.6));
    pub const WOOD: Self = Self::Matte(Hue::Brick.at(0.62));
    pub const OLIVE: Self = Self::Matte(Hue::Moss.at(0.62));

    pub const fn paint(hue: Hue) -> Self {
        Self::Shiny(hue.at(0.64))
    }

    pub const fn lamp(hue: Hue) -> Self {
        Self::Glowing(hue.at(0.9))
    }
}

#[derive(Clone, Copy)]
pub struct Part {
    pub shape: Shape,
    /// Half its extent on each of its own axes.
    pub size: Vector,
    pub place: Motion,
    pub material: Material,
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
}

impl Model {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a box that reaches `size` to either side of `centre`.
    pub fn block(self, centre: Point, size: Point, material: Material) -> Self {
        self.part(Shape::Block, Motion::to(centre), size, material)
    }

    /// Adds a ball with a radius for each axis.
    pub fn egg(self, centre: Point, size: Point, material: Material) -> Self {
        self.part(Shape::Ball, Motion::to(centre), size, material)
    }

    pub fn ball(self, centre: Point, radius: f32, material: Material) -> Self {
        self.egg(centre, [radius; 3], material)
    }

    pub fn rod(self, from: Point, to: Point, radius: f32, material: Material) -> Self {
        self.joining(Shape::Rod, from, to, [radius; 2], material)
    }

    /// Adds a rod that points forward, `height` above the Y axis.
    pub fn tube(self, [from, to]: [f32; 2], height: f32, radius: f32, material: Material) -> Self {
        self.rod([0.0, from, height], [0.0, to, height], radius, material)
    }

    /// Adds a rod that stands on the Z axis.
    pub fn drum(self, [bottom, top]: [f32; 2], radius: f32, material: Material) -> Self {
        self.rod([0.0, 0.0, bottom], [0.0, 0.0, top], radius, material)
    }

    /// Adds a rod with round ends.
    pub fn limb(self, from: Point, to: Point, radius: f32, material: Material) -> Self {
        self.rod(from, to, radius, material).ball(from, radius, material).ball(to, radius, material)
    }

    /// Adds a box between two points, given half its width and half its thickness.
    pub fn beam(self, from: Point, to: Point, section: [f32; 2], material: Material) -> Self {
        self.joining(Shape::Block, from, to, section, material)
    }

    pub fn with(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }

    /// Adds something for each item.
    pub fn each<T>(
        self,
        items: impl IntoIterator<Item = T>,
        add: impl FnMut(Self, T) -> Self,
    ) -> Self {
        items.into_iter().fold(self, add)
    }

    /// Adds something on the left, where `side` is -1, and on the right, where it is 1.
    pub fn both_sides(self, add: impl FnMut(Self, f32) -> Self) -> Self {
        self.each([-1.0, 1.0], add)
    }

    pub fn moved(mut self, motion: Motion) -> Self {
        for part in &mut self.parts {
            part.place = part.place.then(motion);
        }
        self
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        for part in &mut self.parts {
            part.place.origin = part.place.origin * factor;
            part.size = part.size * factor;
        }
        self
    }

    fn joining(
        self,
        shape: Shape,
        from: Point,
        to: Point,
        section: [f32; 2],
        material: Material,
    ) -> Self {
        let half_length = (Vector(to) - Vector(from)).length() / 2.0;
        self.part(shape, Motion::between(from, to), [section[0], half_length, section[1]], material)
    }

    fn part(mut self, shape: Shape, place: Motion, size: Point, material: Material) -> Self {
        self.parts.push(Part { shape, size: Vector(size), place, material });
        self
    }
}
