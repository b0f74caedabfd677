//! A quick checksum of any value that can be serialised, and so of every field that it has.

use serde::Serialize;
use serde::ser::{self, Serializer};

/// Sums up `value`, the same way on every platform. It finds accidents, not forgeries.
pub(crate) fn of(value: &impl Serialize) -> u32 {
    let mut digest = Digest { lanes: [1, 2, 3, 4] };
    let Ok(()) = value.serialize(&mut digest);
    let whole = digest.lanes.into_iter().fold(0, |whole, lane| mix(mix(whole, lane), 0));
    (whole ^ whole >> 32) as u32
}

/// For any one `word` no two lanes give the same result, so a difference is never lost.
#[inline(always)]
fn mix(lane: u64, word: u64) -> u64 {
    (lane ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

/// Numbers go to the lanes in turn, so that the processor can work on several at once.
struct Digest {
    lanes: [u64; 4],
}

type Done = Result<(), Never>;

/// Serde asks for a type of error. One with no values costs no checks.
#[derive(Debug, thiserror::Error)]
enum Never {}

impl ser::Error for Never {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        unreachable!("plain data always serialises: {message}")
    }
}

impl Digest {
    #[inline(always)]
    fn add(&mut self, word: u64) -> Done {
        let [a, b, c, d] = self.lanes;
        self.lanes = [b, c, d, mix(a, word)];
        Ok(())
    }
}

/// Writes trait methods, each as its name, its arguments, its result and what it does.
macro_rules! methods {
    ($digest:ident; $($name:ident($($argument:tt: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($digest, $($argument: $type),*) -> Result<$result, Never> {
            $body
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut Digest {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Never>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! { self;
        serialize_bool(value: bool) -> () = self.add(value.into());
        serialize_char(value: char) -> () = self.add(value.into());
        serialize_u8(value: u8) -> () = self.add(value.into());
        serialize_u16(value: u16) -> () = self.add(value.into());
        serialize_u32(value: u32) -> () = self.add(value.into());
        serialize_u64(value: u64) -> () = self.add(value);
        serialize_i8(value: i8) -> () = self.add((value as u8).into());
        serialize_i16(value: i16) -> () = self.add((value as u16).into());
        serialize_i32(value: i32) -> () = self.add((value as u32).into());
        serialize_i64(value: i64) -> () = self.add(value as u64);
        serialize_f32(value: f32) -> () = self.add(value.to_bits().into());
        serialize_f64(value: f64) -> () = self.add(value.to_bits());
        serialize_str(text: &str) -> () = text.as_bytes().serialize(self);
        serialize_bytes(bytes: &[u8]) -> () = bytes.serialize(self);
        // As long as most present values, which keeps the lanes in step without a branch.
        serialize_none() -> () = self.add(0).and(self.add(0));
        serialize_unit() -> () = Ok(());
        serialize_unit_struct(_: Name) -> () = Ok(());
        serialize_unit_variant(_: Name, variant: u32, _: Name) -> () = self.add(variant.into());
        serialize_seq(length: Option<usize>) -> Self =
            self.add(length.unwrap_or(0) as u64).and(Ok(self));
        serialize_tuple(_: usize) -> Self = Ok(self);
        serialize_tuple_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_tuple_variant(_: Name, variant: u32, _: Name, _: usize) -> Self =
            self.add(variant.into()).and(Ok(self));
        serialize_struct_variant(_: Name, variant: u32, _: Name, _: usize) -> Self =
            self.add(variant.into()).and(Ok(self));
        serialize_map(_: Option<usize>) -> Self::SerializeMap = unreachable!("states hold no maps");
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.add(1).and(value.serialize(self))
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T>(self, _: Name, variant: u32, _: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        self.add(variant.into()).and(value.serialize(self))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The parts of every kind of compound value are just added in order.
macro_rules! compounds {
    ($($kind:ident::$method:ident($($name:ty)?);)*) => {$(
        impl ser::$kind for &mut Digest {
            type Ok = ();
            type Error = Never;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Done {
                part.serialize(&mut **self)
            }

            #[inline(always)]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(Name);
    SerializeStructVariant::serialize_field(Name);
}
