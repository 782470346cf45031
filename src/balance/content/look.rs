//! How an entry is drawn. Code makes the art, so a new entry needs no files.

use bevy::{color::Srgba, math::Vec2, reflect::Reflect};

use crate::schema::{DefaultValue, Items, Limits};

/// The most different outlines of their own that a balance's entries may have, so that all fit into one texture.
pub const MOST_OUTLINES: usize = 384;

/// Lines through points, in the square from (-1, -1) to (1, 1).
pub type Outline = Vec<Vec<Vec2>>;

/// The shape and colour in which an entry is drawn.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Look {
    /// The outline that is drawn.
    #[reflect(@DefaultValue("Diamond"))]
    pub shape: Shape,
    /// The colour, as "#rrggbb".
    #[reflect(@DefaultValue("\"#59d8ff\""))]
    pub color: Srgba,
}

/// An outline that the game can draw.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Shape {
    /// A swept-wing craft.
    Ship,
    /// Open jaws.
    Jaws,
    /// A small arrowhead.
    Dart,
    /// A plated hexagon.
    Bulwark,
    /// A wedge with horns.
    Ram,
    /// A mount with a barrel.
    Turret,
    /// A cell with spines.
    Spore,
    /// A cracked egg.
    Egg,
    /// A diamond within a diamond.
    Diamond,
    /// A five-pointed star.
    Star,
    /// A pinwheel.
    Pinwheel,
    /// Rings with cross hairs.
    Target,
    /// A spear.
    Lance,
    /// A curved blade.
    Sabre,
    /// A long gun.
    Rifle,
    /// A gun with a flared mouth.
    Blunderbuss,
    /// A thick tube.
    Launcher,
    /// A toothed disc.
    Saw,
    /// A boomerang.
    Boomerang,
    /// A long, thin shot.
    Bolt,
    /// A round shot.
    Orb,
    /// A shot with fins.
    Rocket,
    /// A heart.
    Heart,
    /// A shield.
    Shield,
    /// Two chevrons.
    Chevrons,
    /// A lightning flash.
    Flash,
    /// A drop.
    Drop,
    /// A craft with forward-swept wings.
    Raider,
    /// Rays from a point.
    Fan,
    /// Arrows up and down.
    Sides,
    /// Four diagonal arrows.
    Cross,
    /// Two shots that part.
    Twin,
    /// A beam from a lens.
    Ray,
    /// A leap over a dot.
    Arch,
    /// An octagon with a bar.
    Stop,
    /// Two arrows that press inward.
    Narrow,
    /// A ring that swells.
    Wide,
    /// A heavy arrow.
    Arrow,
    /// An eye.
    Eye,
    /// An eye, struck through.
    Blind,
    /// A line of sharp turns.
    Zigzag,
    /// An arrow that turns back.
    Hairpin,
    /// A dotted way into a ring.
    Portal,
    /// A square with prongs.
    Mine,
    /// A clock face.
    Dial,
    /// Blocks.
    Pixels,
    /// A steering wheel.
    Wheel,
    /// A spiral.
    Spiral,
    /// An hourglass.
    Hourglass,
    /// Two opposite arrows.
    Swap,
    /// A heavy, blunt craft.
    Wedge,
    /// A craft with two prongs.
    Fang,
    /// A round head with a forked tail.
    Wisp,
    /// A hub on three legs.
    Tripod,
    /// A long diamond with fins.
    Kite,
    /// Scalloped wings.
    Bat,
    /// A plough.
    Prow,
    /// A hammer.
    Hammer,
    /// A short, straight blade.
    Dagger,
    /// A hooked blade on a pole.
    Scythe,
    /// Three prongs on a pole.
    Trident,
    /// A waving line on a grip.
    Whip,
    /// A rack of three darts.
    Pod,
    /// A wide mouth on a base.
    Bowl,
    /// A triangle that a ray goes through.
    Prism,
    /// A flame.
    Flame,
    /// Four spikes.
    Caltrop,
    /// A winding on a core.
    Coil,
    /// A ball with three holes.
    Ball,
    /// Rays round a core.
    Burst,
    /// A long barrel on a sight.
    Needle,
    /// A snout and two ears.
    Hound,
    /// Three lumps.
    Cluster,
    /// A ball with a fuse.
    Bomb,
    /// A drum with crossed sticks.
    Drum,
    /// A curved plate before a body.
    Mirror,
    /// A tied bag.
    Sack,
    /// A hood with a ragged hem.
    Ghost,
    /// A shell with legs.
    Beetle,
    /// A broad head with horns.
    Horns,
    /// A thick cross.
    Plus,
    /// A cobweb.
    Web,
    /// A crowned insect.
    Queen,
    /// A cog round a fire.
    Furnace,
    /// A dark disc in a corona.
    Eclipse,
    /// A crate.
    Crate,
    /// A horseshoe magnet.
    Magnet,
    /// Four leaves.
    Clover,
    /// A padlock.
    Lock,
    /// An outline of your own: lines, each a list of points from (-1, -1) to (1, 1), facing right. A line that ends
    /// where it starts has an inside.
    Lines(#[reflect(@Items(1, 24), @Limits(-1.1, 1.1))] Outline),
}
