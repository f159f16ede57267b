//! Converting between a live type and a frozen one.
//!
//! The macros name every field and variant, so a live type that gains one stops compiling here
//! until someone has decided how it is stored.

/// A live type that is stored as `Frozen`.
pub trait Freeze<Frozen>: Sized {
    fn freeze(&self) -> Frozen;

    /// `None` if the live type cannot hold it, as with moves that break the rules.
    fn thaw(frozen: Frozen) -> Option<Self>;
}

/// For structs whose fields have the same names. Those after a semicolon are not stored.
macro_rules! same_fields {
    ($($live:ty = $frozen:ty { $($field:ident),* $(; $($unstored:ident),*)? })*) => {$(
        impl Freeze<$frozen> for $live {
            fn freeze(&self) -> $frozen {
                type Frozen = $frozen;
                Frozen { $($field: self.$field.freeze()),* }
            }

            fn thaw(frozen: $frozen) -> Option<Self> {
                Some(Self {
                    $($field: Freeze::thaw(frozen.$field)?,)*
                    $($($unstored: Default::default(),)*)?
                })
            }
        }
    )*};
}

/// For enums whose variants have the same names.
macro_rules! same_variants {
    ($($live:ty = $frozen:ty {
        $($variant:ident $(($($part:ident),*))? $({ $($field:ident),* })?),*
    })*) => {$(
        impl Freeze<$frozen> for $live {
            fn freeze(&self) -> $frozen {
                type Frozen = $frozen;
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? =>
                        Frozen::$variant $(($($part.freeze()),*))? $({ $($field: $field.freeze()),* })?,
                )*}
            }

            fn thaw(frozen: $frozen) -> Option<Self> {
                type Frozen = $frozen;
                Some(match frozen {$(
                    Frozen::$variant $(($($part),*))? $({ $($field),* })? =>
                        Self::$variant $(($(Freeze::thaw($part)?),*))? $({ $($field: Freeze::thaw($field)?),* })?,
                )*})
            }
        }
    )*};
}

/// For a live type that wraps plain data.
macro_rules! wrappers {
    ($($live:ty = $frozen:ty),*) => {$(
        impl Freeze<$frozen> for $live {
            fn freeze(&self) -> $frozen {
                self.0
            }

            fn thaw(frozen: $frozen) -> Option<Self> {
                Some(Self(frozen))
            }
        }
    )*};
}

pub(super) use {same_fields, same_variants, wrappers};

macro_rules! plain {
    ($($plain:ty),*) => {$(
        impl Freeze<$plain> for $plain {
            fn freeze(&self) -> $plain {
                self.clone()
            }

            fn thaw(frozen: $plain) -> Option<Self> {
                Some(frozen)
            }
        }
    )*};
}

plain!(bool, u8, u32, u64, String);

impl<Live: Freeze<Frozen>, Frozen> Freeze<Option<Frozen>> for Option<Live> {
    fn freeze(&self) -> Option<Frozen> {
        self.as_ref().map(Live::freeze)
    }

    fn thaw(frozen: Option<Frozen>) -> Option<Self> {
        frozen.map_or(Some(None), |it| Live::thaw(it).map(Some))
    }
}

impl<Live: Freeze<Frozen>, Frozen> Freeze<Box<Frozen>> for Box<Live> {
    fn freeze(&self) -> Box<Frozen> {
        Box::new(Live::freeze(self))
    }

    fn thaw(frozen: Box<Frozen>) -> Option<Self> {
        Live::thaw(*frozen).map(Box::new)
    }
}

impl<Live: Freeze<Frozen>, Frozen> Freeze<Vec<Frozen>> for Vec<Live> {
    fn freeze(&self) -> Vec<Frozen> {
        self.iter().map(Live::freeze).collect()
    }

    fn thaw(frozen: Vec<Frozen>) -> Option<Self> {
        frozen.into_iter().map(Live::thaw).collect()
    }
}

impl<Live: Freeze<Frozen>, Frozen, const N: usize> Freeze<[Frozen; N]> for [Live; N] {
    fn freeze(&self) -> [Frozen; N] {
        self.each_ref().map(Live::freeze)
    }

    fn thaw(frozen: [Frozen; N]) -> Option<Self> {
        Vec::thaw(Vec::from(frozen))?.try_into().ok()
    }
}

impl<A: Freeze<FrozenA>, B: Freeze<FrozenB>, FrozenA, FrozenB> Freeze<(FrozenA, FrozenB)>
    for (A, B)
{
    fn freeze(&self) -> (FrozenA, FrozenB) {
        (self.0.freeze(), self.1.freeze())
    }

    fn thaw((first, second): (FrozenA, FrozenB)) -> Option<Self> {
        Some((A::thaw(first)?, B::thaw(second)?))
    }
}
