/** Made at build time from the font's package, by tools/st7920-font.ts, which gives the layout. In Base64. */
declare module "virtual:st7920-font" {
  const glyphs: string;
  export default glyphs;
}
