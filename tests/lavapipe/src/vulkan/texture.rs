//! A texture with its sampler. Lavapipe makes the mip levels itself.

use anyhow::Result;
use ash::vk;
use serde_json::Value;

use super::memory::level;
use super::{Gpu, LAYOUT, choose};
use crate::pictures::{Kind, Texture};

impl Gpu {
    pub(super) fn texture(&self, texture: &Texture, sampler: &Value) -> Result<vk::DescriptorImageInfo> {
        let ([width, height], count) = (texture.size, texture.layers.len() as u32);
        let (image_type, depth, layers) = match texture.kind {
            Kind::Volume => (vk::ImageType::TYPE_3D, count, 1),
            _ => (vk::ImageType::TYPE_2D, 1, count),
        };
        let (view_type, flags) = match texture.kind {
            Kind::Flat => (vk::ImageViewType::TYPE_2D, Default::default()),
            Kind::Layered => (vk::ImageViewType::TYPE_2D_ARRAY, Default::default()),
            Kind::Cube => (vk::ImageViewType::CUBE, vk::ImageCreateFlags::CUBE_COMPATIBLE),
            Kind::Volume => (vk::ImageViewType::TYPE_3D, Default::default()),
        };
        let extent = vk::Extent3D { width, height, depth };
        let levels = if sampler["mipmaps"].is_null() { 1 } else { width.max(height).max(depth).ilog2() + 1 };
        // With 8 bits, lavapipe would filter coarsely and round each level.
        let wanted = vk::ImageCreateInfo::default().format(vk::Format::R16G16B16A16_UNORM).flags(flags);
        let wanted = wanted.image_type(image_type).extent(extent).mip_levels(levels).array_layers(layers);
        let image = self.image(wanted.usage(vk::ImageUsageFlags::SAMPLED), view_type)?;

        let texels: Vec<u16> = texture.layers.concat().into_iter().map(|byte| u16::from(byte) * 257).collect();
        let (from, to) = (self.buffer(&texels)?.handle, image.handle);
        let all = [vk::BufferImageCopy::default().image_subresource(level(0, layers)).image_extent(extent)];
        self.submit(|device| unsafe { device.cmd_copy_buffer_to_image(self.commands, from, to, LAYOUT, &all) })?;
        let corners = |level: u32| {
            let [x, y, z] = [width, height, depth].map(|side| (side >> level).max(1) as i32);
            [vk::Offset3D::default(), vk::Offset3D { x, y, z }]
        };
        for next in 1..levels {
            let blit = vk::ImageBlit::default().src_subresource(level(next - 1, layers)).src_offsets(corners(next - 1));
            let blit = [blit.dst_subresource(level(next, layers)).dst_offsets(corners(next))];
            self.submit(|it| unsafe {
                it.cmd_blit_image(self.commands, to, LAYOUT, to, LAYOUT, &blit, vk::Filter::LINEAR)
            })?;
        }
        Ok(vk::DescriptorImageInfo { sampler: self.sampler(sampler)?, image_view: image.view, image_layout: LAYOUT })
    }

    fn sampler(&self, modes: &Value) -> Result<vk::Sampler> {
        type Wrap = vk::SamplerAddressMode;
        type Mipmaps = vk::SamplerMipmapMode;
        let wraps = [("clamp", Wrap::CLAMP_TO_EDGE), ("repeat", Wrap::REPEAT), ("mirror", Wrap::MIRRORED_REPEAT)];
        let wrap = |key: &str| choose(modes.get(key).unwrap_or(&modes["wrap"]), &wraps);
        let filter = choose(&modes["filter"], &[("linear", vk::Filter::LINEAR), ("nearest", vk::Filter::NEAREST)])?;
        let wanted = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(choose(&modes["mipmaps"], &[("nearest", Mipmaps::NEAREST), ("linear", Mipmaps::LINEAR)])?)
            .max_lod(vk::LOD_CLAMP_NONE)
            .address_mode_u(wrap("wrap")?)
            .address_mode_v(wrap("wrap_v")?)
            .address_mode_w(wrap("wrap_w")?);
        Ok(unsafe { self.device.create_sampler(&wanted, None) }?)
    }
}
