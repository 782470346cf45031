//! Turns the canvas into a mesh in each frame, and defines the material that draws it.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat},
    prelude::*,
    render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    Canvas, Ink, Paint,
    atlas::{Atlas, Icons},
};
use crate::{
    balance::Outline,
    game::{frame::Frame, session::Session},
};

const LOCAL: MeshVertexAttribute = MeshVertexAttribute::new("Local", 7_310_001, VertexFormat::Float32x2);
const LIGHT: MeshVertexAttribute = MeshVertexAttribute::new("Light", 7_310_002, VertexFormat::Float32x4);
const FIGURE: MeshVertexAttribute = MeshVertexAttribute::new("Figure", 7_310_003, VertexFormat::Float32x4);
const PEN: MeshVertexAttribute = MeshVertexAttribute::new("Pen", 7_310_004, VertexFormat::Float32x4);

/// The vertex attributes of a frame's quads, four vertices to each. `neon.wgsl` says what the numbers are.
#[derive(Default)]
pub struct Vertices {
    position: Vec<[f32; 3]>,
    local: Vec<[f32; 2]>,
    light: Vec<[f32; 4]>,
    figure: Vec<[f32; 4]>,
    pen: Vec<[f32; 4]>,
}

impl Vertices {
    /// Adds one quad.
    pub fn push(&mut self, corners: [Vec3; 4], local: [Vec2; 4], figure: [f32; 4], ink: Ink) {
        self.position.extend(corners.map(|corner| corner.to_array()));
        self.local.extend(local.map(|corner| corner.to_array()));
        self.light.extend([ink.light.extend(ink.cover).to_array(); 4]);
        self.figure.extend([figure; 4]);
        self.pen.extend([[ink.weight, ink.glow.max(1e-4), ink.glow_strength, ink.fill]; 4]);
    }

    fn into_mesh(mut self) -> Mesh {
        // A mesh may not be empty.
        self.push([Vec3::ZERO; 4], [Vec2::ZERO; 4], [1.0; 4], Ink::new(Srgba::BLACK));
        let quads = (0..self.position.len() as u32).step_by(4);
        let indices = quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_indices(Indices::U32(indices))
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.position)
            .with_inserted_attribute(LOCAL, self.local)
            .with_inserted_attribute(LIGHT, self.light)
            .with_inserted_attribute(FIGURE, self.figure)
            .with_inserted_attribute(PEN, self.pen)
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Neon {
    #[texture(0)]
    #[sampler(1)]
    distances: Handle<Image>,
}

const SHADER: &str = "embedded://headlong/game/canvas/neon.wgsl";

impl Material2d for Neon {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = (0..).zip([Mesh::ATTRIBUTE_POSITION, LOCAL, LIGHT, FIGURE, PEN]);
        let attributes: Vec<_> =
            attributes.map(|(location, attribute)| attribute.at_shader_location(location)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        descriptor.primitive.cull_mode = None;
        // With premultiplied alpha, one shape can both add light and hide what is under it.
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}

/// What the canvas is drawn with.
#[derive(Resource)]
struct Surface {
    /// The mesh that each frame's vertices replace.
    mesh: Handle<Mesh>,
    material: Handle<Neon>,
    distances: Handle<Image>,
    atlas: Atlas,
    /// The balance's outlines that are in the atlas, or `None` before the first bake.
    outlines: Option<Vec<Outline>>,
}

/// Keeps the atlas baked, and uploads the canvas after each frame's painting.
pub fn plugin(app: &mut App) {
    embedded_asset!(app, "neon.wgsl");
    app.add_plugins(Material2dPlugin::<Neon>::default())
        .add_systems(PreStartup, create)
        .configure_sets(Update, Paint.in_set(Frame::Show))
        .add_systems(Update, (bake_atlas, upload).chain().after(Paint));
}

fn create(
    mut commands: Commands,
    images: Res<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Assets<Neon>>,
) {
    commands.insert_resource(Icons(images.reserve_handle()));
    let (mesh, material) = (meshes.add(Vertices::default().into_mesh()), materials.reserve_handle());
    commands.spawn((Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()), NoFrustumCulling));
    commands.insert_resource(Surface {
        mesh,
        material,
        distances: images.reserve_handle(),
        atlas: default(),
        outlines: None,
    });
}

/// Bakes the atlas at first, and again whenever the balance's outlines have changed.
fn bake_atlas(
    session: Option<Res<Session>>,
    mut surface: ResMut<Surface>,
    icons: Res<Icons>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<Neon>>,
) -> Result {
    let outlines = session.as_ref().map_or(&[][..], |session| &session.balance().outlines);
    if surface.outlines.as_deref() != Some(outlines) {
        surface.outlines = Some(outlines.to_vec());
        surface.atlas.bake(outlines);
        for (handle, image) in [&surface.distances, &icons.0].into_iter().zip(surface.atlas.images()) {
            images.insert(handle, image)?;
        }
        // A material keeps its old texture until it is replaced too.
        materials.insert(&surface.material, Neon { distances: surface.distances.clone() })?;
    }
    Ok(())
}

fn upload(mut canvas: ResMut<Canvas>, surface: Res<Surface>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    Ok(meshes.insert(&surface.mesh, std::mem::take(&mut canvas.vertices).into_mesh())?)
}
