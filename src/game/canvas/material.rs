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

use super::{Canvas, Ink, Paint, atlas};
use crate::game::frame::Frame;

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

/// The mesh that each frame's vertices replace.
#[derive(Resource)]
struct Surface(Handle<Mesh>);

/// Bakes the atlas at startup, and uploads the canvas after each frame's painting.
pub fn plugin(app: &mut App) {
    embedded_asset!(app, "neon.wgsl");
    app.add_plugins(Material2dPlugin::<Neon>::default())
        .add_systems(PreStartup, create)
        .configure_sets(Update, Paint.in_set(Frame::Show))
        .add_systems(Update, upload.after(Paint));
}

fn create(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Neon>>,
) {
    let (distances, icons) = atlas::bake();
    commands.insert_resource(atlas::Icons(images.add(icons)));
    let mesh = meshes.add(Vertices::default().into_mesh());
    let material = materials.add(Neon { distances: images.add(distances) });
    commands.spawn((Mesh2d(mesh.clone()), MeshMaterial2d(material), NoFrustumCulling));
    commands.insert_resource(Surface(mesh));
}

fn upload(mut canvas: ResMut<Canvas>, surface: Res<Surface>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    Ok(meshes.insert(&surface.0, std::mem::take(&mut canvas.vertices).into_mesh())?)
}
