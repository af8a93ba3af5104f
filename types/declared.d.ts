// Made from the declarations of operations, options and codes by `npm run schema`.

/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "Operation".
 */
export type Operation =
  | {
      op: 'resize';
      /**
       * The new width. Without it, the width follows the height.
       */
      width?: number | Percentage | Animated | Field;
      /**
       * The new height. Without it, the height follows the width.
       */
      height?: number | Percentage | Animated | Field;
      /**
       * With both sides given: inside fits within them, cover fills them and crops, pad fits and adds a border, and stretch distorts.
       */
      fit?: ('inside' | 'cover' | 'pad' | 'stretch') | Field;
      /**
       * Whether a picture that is too small is made larger.
       */
      enlarge?: boolean | Field;
      /**
       * Lanczos is the sharpest, box averages by area, and nearest (or pick) copies single pixels.
       */
      filter?: ('lanczos' | 'cubic' | 'linear' | 'box' | 'nearest') | Field;
      /**
       * The part that is kept, or where the picture stands in its border.
       */
      anchor?:
        | (
            | 'top-left'
            | 'top'
            | 'top-right'
            | 'left'
            | 'center'
            | 'right'
            | 'bottom-left'
            | 'bottom'
            | 'bottom-right'
          )
        | Field;
      /**
       * The colour of the border.
       */
      color?: string;
    }
  | {
      op: 'shrink';
      /**
       * Each side is divided by this and rounded down, to one pixel at least.
       */
      factor?: number | Animated | Field;
      /**
       * Lanczos is the sharpest, box averages by area, and pick copies single pixels.
       */
      filter?: ('lanczos' | 'box' | 'pick') | Field;
    }
  | {
      op: 'crop';
      /**
       * How far the rectangle is moved in from the anchor, across.
       */
      x?: number | Percentage | Animated | Field;
      /**
       * How far the rectangle is moved in from the anchor, up or down.
       */
      y?: number | Percentage | Animated | Field;
      /**
       * The width to keep. Without it, all that is left.
       */
      width?: number | Percentage | Animated | Field;
      /**
       * The height to keep. Without it, all that is left.
       */
      height?: number | Percentage | Animated | Field;
      /**
       * Narrows the rectangle to this shape, such as 1:1 or 16:9.
       */
      aspect?: string;
      /**
       * The corner, edge or centre that the rectangle is placed against.
       */
      anchor?:
        | (
            | 'top-left'
            | 'top'
            | 'top-right'
            | 'left'
            | 'center'
            | 'right'
            | 'bottom-left'
            | 'bottom'
            | 'bottom-right'
          )
        | Field;
    }
  | {
      op: 'pad';
      /**
       * Added on every side.
       */
      margin?: number | Percentage | Animated | Field;
      /**
       * Added on the left as well.
       */
      left?: number | Percentage | Animated | Field;
      /**
       * Added at the top as well.
       */
      top?: number | Percentage | Animated | Field;
      /**
       * Added on the right as well.
       */
      right?: number | Percentage | Animated | Field;
      /**
       * Added at the bottom as well.
       */
      bottom?: number | Percentage | Animated | Field;
      /**
       * Then pads further until the picture has this shape, such as 1:1.
       */
      aspect?: string;
      /**
       * Where the picture stands in that shape.
       */
      anchor?:
        | (
            | 'top-left'
            | 'top'
            | 'top-right'
            | 'left'
            | 'center'
            | 'right'
            | 'bottom-left'
            | 'bottom'
            | 'bottom-right'
          )
        | Field;
      /**
       * The colour of the border.
       */
      color?: string;
    }
  | {
      op: 'trim';
      /**
       * How far a channel may differ from the border’s and still count as border.
       */
      tolerance?: number | Animated | Field;
      /**
       * The colour of the border. Without it, that of the top left pixel.
       */
      color?: string;
      /**
       * How much of the border to leave.
       */
      margin?: number | Percentage | Animated | Field;
    }
  | {
      op: 'flip';
      /**
       * Horizontal swaps left and right; vertical swaps top and bottom.
       */
      axis?: ('horizontal' | 'vertical' | 'both') | Field;
    }
  | {
      op: 'rotate';
      /**
       * Degrees clockwise.
       */
      angle?: number | Animated | Field;
      /**
       * Cubic is the sharpest, linear is softer, and nearest copies single pixels.
       */
      filter?: ('cubic' | 'linear' | 'nearest') | Field;
      /**
       * What lies beyond the picture: nothing, its edge pixels, or copies of it, plain or mirrored.
       */
      edge?: ('transparent' | 'clamp' | 'wrap' | 'mirror') | Field;
      /**
       * Expand makes room for the corners; keep cuts them off.
       */
      canvas?: ('expand' | 'keep') | Field;
    }
  | {
      op: 'deskew';
      /**
       * A page that is further from level than this stays as it is.
       */
      limit?: number | Animated | Field;
      /**
       * What lies beyond the picture: nothing, its edge pixels, or copies of it, plain or mirrored.
       */
      edge?: ('transparent' | 'clamp' | 'wrap' | 'mirror') | Field;
      /**
       * Expand makes room for the corners; keep cuts them off.
       */
      canvas?: ('expand' | 'keep') | Field;
    }
  | {
      op: 'perspective';
      /**
       * Distort moves the picture’s corners to the points. Straighten makes the shape between the points, such as a page, the whole picture.
       */
      mode?: ('distort' | 'straighten') | Field;
      /**
       * The corner’s distance from the left edge.
       */
      'top-left-x'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the top edge.
       */
      'top-left-y'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the left edge.
       */
      'top-right-x'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the top edge.
       */
      'top-right-y'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the left edge.
       */
      'bottom-right-x'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the top edge.
       */
      'bottom-right-y'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the left edge.
       */
      'bottom-left-x'?: number | Percentage | Animated | Field;
      /**
       * The corner’s distance from the top edge.
       */
      'bottom-left-y'?: number | Percentage | Animated | Field;
      /**
       * Cubic is the sharpest, linear is softer, and nearest copies single pixels.
       */
      filter?: ('cubic' | 'linear' | 'nearest') | Field;
    }
  | {
      op: 'raw';
      /**
       * The colour of the light, in kelvin. Higher makes the picture warmer. Left out, it is as shot.
       */
      temperature?: number | Animated | Field;
      /**
       * Higher is more magenta, and daylight is about 10. Left out, it is as shot.
       */
      tint?: number | Animated | Field;
      /**
       * Standard is like a camera’s JPEG. Neutral is the white balance and the camera’s colours alone.
       */
      look?: ('standard' | 'neutral') | Field;
      /**
       * Makes up for the softness of the sensor.
       */
      sharpening?: number | Animated | Field;
      /**
       * Corrects distortion, fringes and dark corners, if the lens is known.
       */
      lens?: boolean | Field;
      where?: Where;
    }
  | {
      op: 'develop';
      /**
       * Each stop doubles the light; each stop below zero halves it.
       */
      exposure?: number | Animated | Field;
      /**
       * Spreads the tones away from middle grey, or draws them in. Nothing clips.
       */
      contrast?: number | Animated | Field;
      /**
       * Below 0 darkens the bright areas, and brings back light from beyond white.
       */
      highlights?: number | Animated | Field;
      /**
       * Above 0 lightens the dark areas, and keeps the texture within them.
       */
      shadows?: number | Animated | Field;
      /**
       * Moves the brightest tones.
       */
      whites?: number | Animated | Field;
      /**
       * Moves the darkest tones. Above 0, black fades to grey.
       */
      blacks?: number | Animated | Field;
      /**
       * Below 0 is cooler and bluer; above 0 is warmer.
       */
      temperature?: number | Animated | Field;
      /**
       * Below 0 is greener; above 0 is more magenta.
       */
      tint?: number | Animated | Field;
      /**
       * Strengthens muted colours most, and is gentle with skin.
       */
      vibrance?: number | Animated | Field;
      /**
       * Strengthens or weakens all colours. At −1 they are grey.
       */
      saturation?: number | Animated | Field;
      /**
       * Brings out texture and shape, or below 0 softens them. Edges stay as they are.
       */
      clarity?: number | Animated | Field;
      /**
       * Takes away the veil of mist or distance, or below 0 adds one.
       */
      dehaze?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'color-mixer';
      /**
       * Turns red towards orange, or below 0 towards magenta.
       */
      'red-hue'?: number | Animated | Field;
      /**
       * Strengthens red. At −1 it is grey.
       */
      'red-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens red.
       */
      'red-lightness'?: number | Animated | Field;
      /**
       * Turns orange towards yellow, or below 0 towards red.
       */
      'orange-hue'?: number | Animated | Field;
      /**
       * Strengthens orange. At −1 it is grey.
       */
      'orange-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens orange.
       */
      'orange-lightness'?: number | Animated | Field;
      /**
       * Turns yellow towards green, or below 0 towards orange.
       */
      'yellow-hue'?: number | Animated | Field;
      /**
       * Strengthens yellow. At −1 it is grey.
       */
      'yellow-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens yellow.
       */
      'yellow-lightness'?: number | Animated | Field;
      /**
       * Turns green towards aqua, or below 0 towards yellow.
       */
      'green-hue'?: number | Animated | Field;
      /**
       * Strengthens green. At −1 it is grey.
       */
      'green-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens green.
       */
      'green-lightness'?: number | Animated | Field;
      /**
       * Turns aqua towards blue, or below 0 towards green.
       */
      'aqua-hue'?: number | Animated | Field;
      /**
       * Strengthens aqua. At −1 it is grey.
       */
      'aqua-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens aqua.
       */
      'aqua-lightness'?: number | Animated | Field;
      /**
       * Turns blue towards purple, or below 0 towards aqua.
       */
      'blue-hue'?: number | Animated | Field;
      /**
       * Strengthens blue. At −1 it is grey.
       */
      'blue-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens blue.
       */
      'blue-lightness'?: number | Animated | Field;
      /**
       * Turns purple towards magenta, or below 0 towards blue.
       */
      'purple-hue'?: number | Animated | Field;
      /**
       * Strengthens purple. At −1 it is grey.
       */
      'purple-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens purple.
       */
      'purple-lightness'?: number | Animated | Field;
      /**
       * Turns magenta towards red, or below 0 towards purple.
       */
      'magenta-hue'?: number | Animated | Field;
      /**
       * Strengthens magenta. At −1 it is grey.
       */
      'magenta-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens magenta.
       */
      'magenta-lightness'?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'color-grading';
      /**
       * Above 0, more of the picture counts as highlights; below 0, as shadows.
       */
      balance?: number | Animated | Field;
      /**
       * The colour that the shadows get: 0 is red, 120 green and 240 blue.
       */
      'shadows-hue'?: number | Animated | Field;
      /**
       * How much of that colour they get.
       */
      'shadows-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the shadows.
       */
      'shadows-lightness'?: number | Animated | Field;
      /**
       * The colour that the midtones get: 0 is red, 120 green and 240 blue.
       */
      'midtones-hue'?: number | Animated | Field;
      /**
       * How much of that colour they get.
       */
      'midtones-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the midtones.
       */
      'midtones-lightness'?: number | Animated | Field;
      /**
       * The colour that the highlights get: 0 is red, 120 green and 240 blue.
       */
      'highlights-hue'?: number | Animated | Field;
      /**
       * How much of that colour they get.
       */
      'highlights-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the highlights.
       */
      'highlights-lightness'?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'black-and-white';
      /**
       * How light a grey red becomes.
       */
      red?: number | Animated | Field;
      /**
       * How light a grey orange becomes.
       */
      orange?: number | Animated | Field;
      /**
       * How light a grey yellow becomes.
       */
      yellow?: number | Animated | Field;
      /**
       * How light a grey green becomes.
       */
      green?: number | Animated | Field;
      /**
       * How light a grey aqua becomes.
       */
      aqua?: number | Animated | Field;
      /**
       * How light a grey blue becomes.
       */
      blue?: number | Animated | Field;
      /**
       * How light a grey purple becomes.
       */
      purple?: number | Animated | Field;
      /**
       * How light a grey magenta becomes.
       */
      magenta?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'brightness-contrast';
      /**
       * Added to every channel, after the contrast.
       */
      brightness?: number | Animated | Field;
      /**
       * The distance from middle grey is multiplied by this.
       */
      contrast?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'soft-contrast';
      /**
       * Lightens the tones between black and white, or below 0 darkens them.
       */
      brightness?: number | Animated | Field;
      /**
       * Takes the tones away from middle grey, or below 0 towards it.
       */
      contrast?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'levels';
      /**
       * This value and all below it become black.
       */
      black?: number | Animated | Field;
      /**
       * This value and all above it become white.
       */
      white?: number | Animated | Field;
      /**
       * Above 1 lightens the midtones; below 1 darkens them.
       */
      gamma?: number | Animated | Field;
      /**
       * The value that black is given.
       */
      'output-black'?: number | Animated | Field;
      /**
       * The value that white is given.
       */
      'output-white'?: number | Animated | Field;
      /**
       * The channels to change.
       */
      channel?: ('rgb' | 'red' | 'green' | 'blue') | Field;
      where?: Where;
    }
  | {
      op: 'auto-levels';
      /**
       * The share of the pixels at each end that may go to pure black or white.
       */
      clip?: number | Animated | Field;
      /**
       * Stretching them together keeps the colours; separately removes a colour cast.
       */
      channels?: ('together' | 'separate') | Field;
      where?: Where;
    }
  | {
      op: 'equalize';
      /**
       * Luma keeps the colours; separate treats red, green and blue each by itself.
       */
      channels?: ('luma' | 'separate') | Field;
      /**
       * From 0, no change, to 1.
       */
      strength?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'curves';
      /**
       * The curve for all three channels. It follows their own.
       */
      rgb?: string;
      /**
       * The curve for red.
       */
      red?: string;
      /**
       * The curve for green.
       */
      green?: string;
      /**
       * The curve for blue.
       */
      blue?: string;
      where?: Where;
    }
  | {
      op: 'shadows-highlights';
      /**
       * Above 0 lightens the dark areas.
       */
      shadows?: number | Animated | Field;
      /**
       * Below 0 darkens the bright areas.
       */
      highlights?: number | Animated | Field;
      /**
       * How far around a pixel is looked at, to tell dark areas from bright ones.
       */
      sigma?: number | Percentage | Animated | Field;
      where?: Where;
    }
  | {
      op: 'white-balance';
      /**
       * A colour in the picture that should be grey or white.
       */
      neutral?: string;
      /**
       * Below 0 is cooler and bluer; above 0 is warmer.
       */
      temperature?: number | Animated | Field;
      /**
       * Below 0 is greener; above 0 is more magenta.
       */
      tint?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'hue-saturation';
      /**
       * Degrees round the colour wheel: 120 turns red to green.
       */
      hue?: number | Animated | Field;
      /**
       * Saturation is multiplied by this; 0 gives grey.
       */
      saturation?: number | Animated | Field;
      /**
       * Added to lightness, which runs from 0 for black to 1 for white.
       */
      lightness?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'hue-ranges';
      /**
       * Turns all colours round the colour wheel.
       */
      hue?: number | Animated | Field;
      /**
       * Strengthens all colours. At −1 they are grey.
       */
      saturation?: number | Animated | Field;
      /**
       * Fades towards white, or below 0 towards black.
       */
      lightness?: number | Animated | Field;
      /**
       * Gives every pixel this hue and saturation, and ignores the ranges.
       */
      colorize?: boolean | Field;
      /**
       * Turns the reds round the colour wheel.
       */
      'reds-hue'?: number | Animated | Field;
      /**
       * Strengthens the reds. At −1 they are grey.
       */
      'reds-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the reds.
       */
      'reds-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'reds-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'reds-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'reds-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'reds-fade-out'?: number | Animated | Field;
      /**
       * Turns the yellows round the colour wheel.
       */
      'yellows-hue'?: number | Animated | Field;
      /**
       * Strengthens the yellows. At −1 they are grey.
       */
      'yellows-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the yellows.
       */
      'yellows-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'yellows-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'yellows-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'yellows-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'yellows-fade-out'?: number | Animated | Field;
      /**
       * Turns the greens round the colour wheel.
       */
      'greens-hue'?: number | Animated | Field;
      /**
       * Strengthens the greens. At −1 they are grey.
       */
      'greens-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the greens.
       */
      'greens-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'greens-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'greens-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'greens-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'greens-fade-out'?: number | Animated | Field;
      /**
       * Turns the cyans round the colour wheel.
       */
      'cyans-hue'?: number | Animated | Field;
      /**
       * Strengthens the cyans. At −1 they are grey.
       */
      'cyans-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the cyans.
       */
      'cyans-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'cyans-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'cyans-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'cyans-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'cyans-fade-out'?: number | Animated | Field;
      /**
       * Turns the blues round the colour wheel.
       */
      'blues-hue'?: number | Animated | Field;
      /**
       * Strengthens the blues. At −1 they are grey.
       */
      'blues-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the blues.
       */
      'blues-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'blues-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'blues-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'blues-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'blues-fade-out'?: number | Animated | Field;
      /**
       * Turns the magentas round the colour wheel.
       */
      'magentas-hue'?: number | Animated | Field;
      /**
       * Strengthens the magentas. At −1 they are grey.
       */
      'magentas-saturation'?: number | Animated | Field;
      /**
       * Lightens or darkens the magentas.
       */
      'magentas-lightness'?: number | Animated | Field;
      /**
       * The hue at which it begins to count.
       */
      'magentas-fade-in'?: number | Animated | Field;
      /**
       * The hue from which it counts in full.
       */
      'magentas-from'?: number | Animated | Field;
      /**
       * The hue up to which it counts in full.
       */
      'magentas-to'?: number | Animated | Field;
      /**
       * The hue at which it has ceased to count.
       */
      'magentas-fade-out'?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'vibrance';
      /**
       * Changes the dull colours most.
       */
      vibrance?: number | Animated | Field;
      /**
       * Changes all colours alike. At −1 they are grey.
       */
      saturation?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'color-balance';
      /**
       * Moves the channels against each other, so the picture stays about as light.
       */
      'keep-luminosity'?: boolean | Field;
      /**
       * Takes the shadows towards red, or below 0 towards cyan.
       */
      'shadows-red'?: number | Animated | Field;
      /**
       * Takes the shadows towards green, or below 0 towards magenta.
       */
      'shadows-green'?: number | Animated | Field;
      /**
       * Takes the shadows towards blue, or below 0 towards yellow.
       */
      'shadows-blue'?: number | Animated | Field;
      /**
       * Takes the midtones towards red, or below 0 towards cyan.
       */
      'midtones-red'?: number | Animated | Field;
      /**
       * Takes the midtones towards green, or below 0 towards magenta.
       */
      'midtones-green'?: number | Animated | Field;
      /**
       * Takes the midtones towards blue, or below 0 towards yellow.
       */
      'midtones-blue'?: number | Animated | Field;
      /**
       * Takes the highlights towards red, or below 0 towards cyan.
       */
      'highlights-red'?: number | Animated | Field;
      /**
       * Takes the highlights towards green, or below 0 towards magenta.
       */
      'highlights-green'?: number | Animated | Field;
      /**
       * Takes the highlights towards blue, or below 0 towards yellow.
       */
      'highlights-blue'?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'selective-color';
      /**
       * Adds cyan to the reds, or below 0 takes it away.
       */
      'reds-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the reds, or below 0 takes it away.
       */
      'reds-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the reds, or below 0 takes it away.
       */
      'reds-yellow'?: number | Animated | Field;
      /**
       * Adds black to the reds, or below 0 takes it away.
       */
      'reds-black'?: number | Animated | Field;
      /**
       * Adds cyan to the yellows, or below 0 takes it away.
       */
      'yellows-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the yellows, or below 0 takes it away.
       */
      'yellows-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the yellows, or below 0 takes it away.
       */
      'yellows-yellow'?: number | Animated | Field;
      /**
       * Adds black to the yellows, or below 0 takes it away.
       */
      'yellows-black'?: number | Animated | Field;
      /**
       * Adds cyan to the greens, or below 0 takes it away.
       */
      'greens-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the greens, or below 0 takes it away.
       */
      'greens-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the greens, or below 0 takes it away.
       */
      'greens-yellow'?: number | Animated | Field;
      /**
       * Adds black to the greens, or below 0 takes it away.
       */
      'greens-black'?: number | Animated | Field;
      /**
       * Adds cyan to the cyans, or below 0 takes it away.
       */
      'cyans-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the cyans, or below 0 takes it away.
       */
      'cyans-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the cyans, or below 0 takes it away.
       */
      'cyans-yellow'?: number | Animated | Field;
      /**
       * Adds black to the cyans, or below 0 takes it away.
       */
      'cyans-black'?: number | Animated | Field;
      /**
       * Adds cyan to the blues, or below 0 takes it away.
       */
      'blues-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the blues, or below 0 takes it away.
       */
      'blues-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the blues, or below 0 takes it away.
       */
      'blues-yellow'?: number | Animated | Field;
      /**
       * Adds black to the blues, or below 0 takes it away.
       */
      'blues-black'?: number | Animated | Field;
      /**
       * Adds cyan to the magentas, or below 0 takes it away.
       */
      'magentas-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the magentas, or below 0 takes it away.
       */
      'magentas-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the magentas, or below 0 takes it away.
       */
      'magentas-yellow'?: number | Animated | Field;
      /**
       * Adds black to the magentas, or below 0 takes it away.
       */
      'magentas-black'?: number | Animated | Field;
      /**
       * Adds cyan to the whites, or below 0 takes it away.
       */
      'whites-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the whites, or below 0 takes it away.
       */
      'whites-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the whites, or below 0 takes it away.
       */
      'whites-yellow'?: number | Animated | Field;
      /**
       * Adds black to the whites, or below 0 takes it away.
       */
      'whites-black'?: number | Animated | Field;
      /**
       * Adds cyan to the neutrals, or below 0 takes it away.
       */
      'neutrals-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the neutrals, or below 0 takes it away.
       */
      'neutrals-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the neutrals, or below 0 takes it away.
       */
      'neutrals-yellow'?: number | Animated | Field;
      /**
       * Adds black to the neutrals, or below 0 takes it away.
       */
      'neutrals-black'?: number | Animated | Field;
      /**
       * Adds cyan to the blacks, or below 0 takes it away.
       */
      'blacks-cyan'?: number | Animated | Field;
      /**
       * Adds magenta to the blacks, or below 0 takes it away.
       */
      'blacks-magenta'?: number | Animated | Field;
      /**
       * Adds yellow to the blacks, or below 0 takes it away.
       */
      'blacks-yellow'?: number | Animated | Field;
      /**
       * Adds black to the blacks, or below 0 takes it away.
       */
      'blacks-black'?: number | Animated | Field;
      /**
       * Whether a change is a share of the ink that is there, or of all there can be.
       */
      method?: ('relative' | 'absolute') | Field;
      where?: Where;
    }
  | {
      op: 'photo-filter';
      /**
       * The colour of the glass.
       */
      color?: string;
      /**
       * From 0, clear glass, to 1.
       */
      density?: number | Animated | Field;
      /**
       * Makes up for the light that the glass takes.
       */
      'keep-luminosity'?: boolean | Field;
      where?: Where;
    }
  | {
      op: 'channel-mixer';
      /**
       * Makes one grey in place of three channels.
       */
      monochrome?: boolean | Field;
      /**
       * How much red goes into the new red.
       */
      'red-red'?: number | Animated | Field;
      /**
       * How much green goes into the new red.
       */
      'red-green'?: number | Animated | Field;
      /**
       * How much blue goes into the new red.
       */
      'red-blue'?: number | Animated | Field;
      /**
       * What is added to the new red.
       */
      'red-constant'?: number | Animated | Field;
      /**
       * How much red goes into the new green.
       */
      'green-red'?: number | Animated | Field;
      /**
       * How much green goes into the new green.
       */
      'green-green'?: number | Animated | Field;
      /**
       * How much blue goes into the new green.
       */
      'green-blue'?: number | Animated | Field;
      /**
       * What is added to the new green.
       */
      'green-constant'?: number | Animated | Field;
      /**
       * How much red goes into the new blue.
       */
      'blue-red'?: number | Animated | Field;
      /**
       * How much green goes into the new blue.
       */
      'blue-green'?: number | Animated | Field;
      /**
       * How much blue goes into the new blue.
       */
      'blue-blue'?: number | Animated | Field;
      /**
       * What is added to the new blue.
       */
      'blue-constant'?: number | Animated | Field;
      /**
       * How much red goes into the new grey.
       */
      'gray-red'?: number | Animated | Field;
      /**
       * How much green goes into the new grey.
       */
      'gray-green'?: number | Animated | Field;
      /**
       * How much blue goes into the new grey.
       */
      'gray-blue'?: number | Animated | Field;
      /**
       * What is added to the new grey.
       */
      'gray-constant'?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'monochrome';
      /**
       * The grey that pure reds become, from 0 for black to 1 for white.
       */
      reds?: number | Animated | Field;
      /**
       * The grey that pure yellows become, from 0 for black to 1 for white.
       */
      yellows?: number | Animated | Field;
      /**
       * The grey that pure greens become, from 0 for black to 1 for white.
       */
      greens?: number | Animated | Field;
      /**
       * The grey that pure cyans become, from 0 for black to 1 for white.
       */
      cyans?: number | Animated | Field;
      /**
       * The grey that pure blues become, from 0 for black to 1 for white.
       */
      blues?: number | Animated | Field;
      /**
       * The grey that pure magentas become, from 0 for black to 1 for white.
       */
      magentas?: number | Animated | Field;
      /**
       * Gives the greys a colour.
       */
      tinted?: boolean | Field;
      /**
       * The colour that the greys are given.
       */
      tint?: string;
      where?: Where;
    }
  | {
      op: 'grayscale';
      where?: Where;
    }
  | {
      op: 'invert';
      where?: Where;
    }
  | {
      op: 'posterize';
      /**
       * How many values each channel keeps.
       */
      levels?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'threshold';
      /**
       * Fixed has one level for the whole picture. Adaptive follows the paper and the ink of a shaded or faded page.
       */
      method?: ('fixed' | 'adaptive') | Field;
      /**
       * Pixels with this luma or more become white. When adaptive, 0 is the ink nearby and 1 is the paper.
       */
      level?: number | Animated | Field;
      /**
       * How far away the paper is looked for. A wider grey area counts as shade.
       */
      radius?: number | Percentage | Animated | Field;
      where?: Where;
    }
  | {
      op: 'gradient-map';
      /**
       * Black takes the colour on the left, and white the one on the right.
       */
      gradient?: string;
      /**
       * Where the gradient is not opaque, replace makes the picture transparent, and over lets it show through.
       */
      mode?: ('replace' | 'over') | Field;
      /**
       * Weighs the channels and joins the stops as Photoshop does.
       */
      photoshop?: boolean | Field;
      /**
       * Whether colours mix as their stored values, as the eye sees them, or as light.
       */
      method?: ('classic' | 'perceptual' | 'linear') | Field;
      /**
       * From 0, straight lines between the stops, to 1, a curve through them.
       */
      smoothness?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'lut';
      /**
       * The lookup table.
       */
      file: string;
      /**
       * From 0, no change, to 1.
       */
      strength?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'fill';
      /**
       * The colour to fill with.
       */
      color?: string;
      /**
       * All replaces every pixel, alpha too. Shape paints what is there and keeps its alpha. Behind shows through transparency.
       */
      area?: ('all' | 'shape' | 'behind') | Field;
      where?: Where;
    }
  | {
      op: 'exposure';
      /**
       * Each stop doubles the light; each stop below zero halves it.
       */
      stops?: number | Animated | Field;
      /**
       * Light that is added afterwards, which shows most in the shadows.
       */
      offset?: number | Animated | Field;
      /**
       * Above 1 lightens the middle tones, and below 1 darkens them.
       */
      gamma?: number | Animated | Field;
      /**
       * Reckons light by a gamma of 2.2 and stops at white, so that a Photoshop file can hold it.
       */
      photoshop?: boolean | Field;
      where?: Where;
    }
  | {
      op: 'tone-map';
      /**
       * Highlights leaves darker tones alone, filmic adds contrast, and Reinhard softens everything.
       */
      method?: ('highlights' | 'filmic' | 'reinhard') | Field;
      /**
       * Stops of light to add before the mapping.
       */
      exposure?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'color-rotate';
      /**
       * A diamond in each cell of a grid, or all of the picture.
       */
      pattern?: ('diamond' | 'all') | Field;
      /**
       * The width of each diamond’s cell.
       */
      width?: number | Animated | Field;
      /**
       * The height of each diamond’s cell.
       */
      height?: number | Animated | Field;
      /**
       * One step turns (R, G, B) into (B, R, G); two turn it into (G, B, R).
       */
      steps?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'blur';
      /**
       * How far each pixel spreads: the standard deviation.
       */
      sigma?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'unsharp-mask';
      /**
       * The size of the details to bring out.
       */
      sigma?: number | Animated | Field;
      /**
       * How much of the difference is added.
       */
      amount?: number | Animated | Field;
      /**
       * This much of each difference is ignored, which keeps noise and skin smooth.
       */
      threshold?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'denoise';
      /**
       * How much grain to remove. 1 is as much as was measured.
       */
      luminance?: number | Animated | Field;
      /**
       * How much speckled and blotchy colour to remove. 1 is as much as was measured.
       */
      color?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'median';
      /**
       * Each channel takes the middle value of a square that reaches this far.
       */
      radius?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'pixelate';
      /**
       * The side of each square, counted from the top left.
       */
      size?: number | Percentage | Animated | Field;
      where?: Where;
    }
  | {
      op: 'lens';
      /**
       * Uses what is known of the photo’s lens, unless its RAW look has done so. The rest adds to that.
       */
      profile?: boolean | Field;
      /**
       * Above 0 straightens lines that bow outward; below 0, those that bow inward.
       */
      distortion?: number | Animated | Field;
      /**
       * Above 0 draws red towards the centre, to remove red and cyan fringes.
       */
      red?: number | Animated | Field;
      /**
       * Above 0 draws blue towards the centre, to remove blue and yellow fringes.
       */
      blue?: number | Animated | Field;
      /**
       * Above 0 brightens the corners, by up to two stops; below 0 darkens them.
       */
      vignetting?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'vignette';
      /**
       * How much of the colour the corners take.
       */
      amount?: number | Animated | Field;
      /**
       * Where the fade begins, from 0 at the centre to 1 at the corners.
       */
      radius?: number | Animated | Field;
      /**
       * How far the fade goes on, in the same measure.
       */
      softness?: number | Animated | Field;
      /**
       * The colour to fade to.
       */
      color?: string;
      where?: Where;
    }
  | {
      op: 'grain';
      /**
       * How strong the grain is.
       */
      amount?: number | Animated | Field;
      /**
       * At 1, there are 2000 grains along the longer side.
       */
      size?: number | Animated | Field;
      /**
       * How much the grains gather in clumps.
       */
      roughness?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'drop-shadow';
      /**
       * How far the shadow falls to the right.
       */
      x?: number | Percentage | Animated | Field;
      /**
       * How far the shadow falls downward.
       */
      y?: number | Percentage | Animated | Field;
      /**
       * How soft the shadow is.
       */
      sigma?: number | Animated | Field;
      /**
       * The colour of the shadow.
       */
      color?: string;
      /**
       * From 0, invisible, to 1.
       */
      opacity?: number | Animated | Field;
      /**
       * Expand makes room for the shadow; keep cuts it off at the edges.
       */
      canvas?: ('expand' | 'keep') | Field;
      where?: Where;
    }
  | {
      op: 'kernel';
      /**
       * A .wgsl file. Its own parameters are given beside this one.
       */
      file: string;
      /**
       * A second picture, which the kernel reads with second().
       */
      source?: string;
      where?: Where;
      [k: string]: unknown;
    }
  | {
      op: 'inset';
      /**
       * The picture to place.
       */
      source: string;
      /**
       * Inward from the anchor; to the right from a centred one.
       */
      x?: number | Percentage | Animated | Field;
      /**
       * Inward from the anchor; down from a centred one.
       */
      y?: number | Percentage | Animated | Field;
      /**
       * The corner, edge or centre that the inset is placed against.
       */
      anchor?:
        | (
            | 'top-left'
            | 'top'
            | 'top-right'
            | 'left'
            | 'center'
            | 'right'
            | 'bottom-left'
            | 'bottom'
            | 'bottom-right'
          )
        | Field;
      /**
       * The size of the inset, as a multiple of its own.
       */
      scale?: number | Animated | Field;
      /**
       * The width of the inset, in place of a scale. The height follows.
       */
      width?: number | Percentage | Animated | Field;
      /**
       * From 0, invisible, to 1.
       */
      opacity?: number | Animated | Field;
      /**
       * Over lets transparency show what is behind; replace copies all four channels.
       */
      mode?: ('over' | 'replace') | Field;
      where?: Where;
    }
  | {
      op: 'text';
      /**
       * What to write, in any script, on one line or several.
       */
      text: string;
      /**
       * An installed family, or sans-serif, serif or monospace.
       */
      font?: string;
      /**
       * The size of the font.
       */
      size?: number | Percentage | Animated | Field;
      /**
       * About how wide the text is to be, in place of a size.
       */
      width?: number | Percentage | Animated | Field;
      /**
       * Heavier letters.
       */
      bold?: boolean | Field;
      /**
       * Slanted letters.
       */
      italic?: boolean | Field;
      /**
       * The colour of the letters. Emoji keep their own.
       */
      color?: string;
      /**
       * How several lines stand under one another. Only a box can be justified.
       */
      align?: ('left' | 'center' | 'right' | 'justify') | Field;
      /**
       * How far an outline stands out from the letters.
       */
      outline?: number | Percentage | Animated | Field;
      /**
       * The colour of the outline.
       */
      'outline-color'?: string;
      /**
       * The corner, edge or centre that the text is placed against.
       */
      anchor?:
        | (
            | 'top-left'
            | 'top'
            | 'top-right'
            | 'left'
            | 'center'
            | 'right'
            | 'bottom-left'
            | 'bottom'
            | 'bottom-right'
          )
        | Field;
      /**
       * Inward from the anchor; to the right from a centred one.
       */
      x?: number | Percentage | Animated | Field;
      /**
       * Inward from the anchor; down from a centred one.
       */
      y?: number | Percentage | Animated | Field;
      /**
       * How far the text is turned, clockwise.
       */
      angle?: number | Animated | Field;
      /**
       * From 0, invisible, to 1.
       */
      opacity?: number | Animated | Field;
      /**
       * Lines wrap in a box this wide, which is then what is placed.
       */
      'box-width'?: number | Percentage | Animated | Field;
      /**
       * How high that box is. By default, as high as its lines.
       */
      'box-height'?: number | Percentage | Animated | Field;
      /**
       * Makes the letters smaller until they fit the box, with no word broken.
       */
      shrink?: boolean | Field;
      /**
       * Where the lines stand in a box that is higher than they are.
       */
      'vertical-align'?: ('top' | 'middle' | 'bottom') | Field;
      /**
       * Words that have a style of their own.
       */
      runs?: string;
      /**
       * From 100, thin, to 900, black. The nearest that the font has is used.
       */
      weight?: number | Animated | Field;
      /**
       * From one line to the next, as a multiple of the size. With 0, the font decides.
       */
      'line-spacing'?: number | Animated | Field;
      /**
       * Room added after each letter, as a multiple of the size.
       */
      'letter-spacing'?: number | Animated | Field;
      /**
       * A line under the letters.
       */
      underline?: boolean | Field;
      /**
       * A line through the letters.
       */
      strikethrough?: boolean | Field;
      /**
       * Shows every letter as a capital.
       */
      capitals?: boolean | Field;
      /**
       * Spaces letters exactly as the font does, and not by whole pixels.
       */
      'fractional-widths'?: boolean | Field;
      where?: Where;
    }
  | {
      op: 'combine';
      /**
       * The picture that goes on top.
       */
      source: string;
      /**
       * How the two are blended. Subtract takes the source from this picture.
       */
      mode?:
        | (
            | 'normal'
            | 'dissolve'
            | 'darken'
            | 'multiply'
            | 'color-burn'
            | 'linear-burn'
            | 'darker-color'
            | 'lighten'
            | 'screen'
            | 'color-dodge'
            | 'add'
            | 'lighter-color'
            | 'overlay'
            | 'soft-light'
            | 'hard-light'
            | 'vivid-light'
            | 'linear-light'
            | 'pin-light'
            | 'hard-mix'
            | 'difference'
            | 'exclusion'
            | 'subtract'
            | 'divide'
            | 'hue'
            | 'saturation'
            | 'color'
            | 'luminosity'
            | 'min'
            | 'max'
            | 'average'
          )
        | Field;
      /**
       * From 0, no change, to 1.
       */
      opacity?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'pattern';
      /**
       * The picture that is repeated.
       */
      source: string;
      /**
       * How large each copy is.
       */
      scale?: number | Animated | Field;
      /**
       * Turns the pattern anticlockwise.
       */
      angle?: number | Animated | Field;
      /**
       * Moves the pattern to the right.
       */
      x?: number | Animated | Field;
      /**
       * Moves the pattern down.
       */
      y?: number | Animated | Field;
      /**
       * From 0, no change, to 1.
       */
      opacity?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'remove-background';
      /**
       * How far a channel may differ from the backdrop’s and still count as backdrop.
       */
      tolerance?: number | Animated | Field;
      /**
       * The subject fades out over this distance, inside its edge.
       */
      feather?: number | Animated | Field;
      /**
       * Within this distance of the edge, the backdrop’s colour is taken out of the subject.
       */
      defringe?: number | Animated | Field;
      /**
       * The colour of the backdrop. Without it, the commonest colour round the border.
       */
      color?: string;
      where?: Where;
    }
  | {
      op: 'cut-out-product';
      /**
       * Whether backdrop that shows through the product, as in a handle, goes too.
       */
      holes?: boolean | Field;
      where?: Where;
    }
  | {
      op: 'content-aware-fill';
      /**
       * How far beyond the area it fills, so that no rim is left. Without it, a margin that suits the area’s size.
       */
      margin?: number | Animated | Field;
      where?: Where;
    }
  | {
      op: 'project-stack';
      /**
       * Volume draws the stack as a glowing cloud; max and mean take the highest or the average value along each ray.
       */
      mode?: ('volume' | 'max' | 'mean') | Field;
      /**
       * Moves the viewer round to the right.
       */
      yaw?: number | Animated | Field;
      /**
       * Moves the viewer up over the top.
       */
      pitch?: number | Animated | Field;
      /**
       * The distance from one slice to the next, in widths of a pixel.
       */
      spacing?: number | Animated | Field;
      /**
       * The sigma of a Gaussian blur in all three directions.
       */
      smooth?: number | Animated | Field;
      /**
       * The colour and opacity of each value, from the stack’s lowest to its highest.
       */
      gradient?: string;
      /**
       * How quickly the stack hides what is behind it.
       */
      density?: number | Animated | Field;
      /**
       * Shows the stack’s lowest value as black and its highest as white.
       */
      stretch?: boolean | Field;
      /**
       * Taken from each value, on a scale of 0 to 1. Raise it to hide faint matter.
       */
      offset?: number | Animated | Field;
      /**
       * Multiplies each value after the offset.
       */
      scale?: number | Animated | Field;
      /**
       * Multiplies the finished colours.
       */
      brightness?: number | Animated | Field;
      /**
       * What shows round the stack and through it.
       */
      background?: string;
      /**
       * Fit just holds this view, keep is the size of a slice, and sphere holds every view, as an animation needs.
       */
      canvas?: ('fit' | 'keep' | 'sphere') | Field;
      where?: Where;
    };
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "percentage".
 */
export type Percentage = string;
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "animated".
 */
export type Animated =
  | (
      | {
          from: number;
          to: number;
        }
      | {
          /**
           * @minItems 1
           * @maxItems 10000
           */
          keyframes: {
            frame: number;
            value: number;
            easing?: 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out' | 'hold';
          }[];
        }
    )
  | string;
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "field".
 */
export type Field = `${string}{${string}}${string}`;
/**
 * Limits the operation to a mask, such as linear(y2=40%) intersect luminance(low=0.6).
 *
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "where".
 */
export type Where = string;
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "operations".
 */
export type Operations = Operation[];
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "ErrorCode".
 */
export type ErrorCode =
  | 'bad-usage'
  | 'no-input'
  | 'no-data'
  | 'not-found'
  | 'not-permitted'
  | 'bad-path'
  | 'busy'
  | 'disk-full'
  | 'disk-failed'
  | 'file-exists'
  | 'file-changed'
  | 'truncated'
  | 'damaged'
  | 'unsupported'
  | 'newer-version'
  | 'too-large'
  | 'size-not-reached'
  | 'would-lose'
  | 'not-replaced'
  | 'mismatch'
  | 'cannot-apply'
  | 'font-missing'
  | 'bad-kernel'
  | 'untrusted-kernels'
  | 'no-gpu'
  | 'gpu-failed'
  | 'gpu-hung'
  | 'crashed'
  | 'unavailable'
  | 'cancelled'
  | 'unexpected';
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "NoticeCode".
 */
export type NoticeCode =
  | 'maybe-damaged'
  | 'content-dropped'
  | 'frames-dropped'
  | 'timing-changed'
  | 'not-animated'
  | 'layers-changed'
  | 'edits-left-out'
  | 'fonts-missing'
  | 'text-crowded'
  | 'history-dropped'
  | 'color-changed'
  | 'depth-reduced'
  | 'quality-reduced'
  | 'size-changed'
  | 'source-kept'
  | 'format-changed'
  | 'location-removed'
  | 'metadata-dropped'
  | 'option-ignored'
  | 'documents-passed-over'
  | 'doubtful-cut-out'
  | 'names-numbered'
  | 'data-unmatched'
  | 'field-unknown'
  | 'replaces-original';

export interface RecipeFile {
  $schema?: string;
  version: 1;
  name?: string;
  description?: string;
  /**
   * A project. Each picture takes the place of its marked layer, or else of its lowest picture.
   */
  template?: string;
  /**
   * Whether each picture fits its frame in the template, fills it, or gives the canvas its size. By default, as the design suggests.
   */
  templateFit?: 'fit' | 'fill' | 'canvas';
  /**
   * Starts from the edits that a picture was given in File > Open Folder. By default, it does.
   */
  ownEdits?: boolean;
  /**
   * The width in pixels at which to render SVG. By default, the drawing's.
   */
  svgWidth?: number;
  /**
   * The height at which to render SVG. With a width too, the drawing fits inside both. By default, the drawing's.
   */
  svgHeight?: number;
  /**
   * The pixels an inch at which the pages of a PDF are read. By default, --dpi, or a scan's own, or 300.
   */
  pdfDpi?: number;
  /**
   * How camera RAW files are developed. By default, standard.
   */
  rawLook?: 'standard' | 'neutral';
  /**
   * A CSV, TSV or .xlsx file with a column "file". Its other columns become fields, such as {data.price}.
   */
  data?: string;
  /**
   * The order that {index} and the numbers of clashing names follow. By default, name.
   */
  sort?: 'name' | 'taken';
  operations?: Operations;
  /**
   * @maxItems 32
   */
  outputs?: {
    /**
     * A name template, such as {name}-small.
     */
    name?: string;
    operations?: Operations;
    /**
     * The format to write. By default, the source's.
     */
    format?: string;
    /**
     * Writes WebP, AVIF, JPEG XL and PDF without loss. By default, as the source.
     */
    lossless?: boolean;
    /**
     * Writes PNG with at most 256 colours. By default, as the source.
     */
    palette?: boolean;
    /**
     * JPEG, WebP, AVIF, JPEG XL and PDF quality, from 1 to 100. By default, the source's if the format stays, or 85.
     */
    quality?: number;
    /**
     * The largest file size, such as 200kB, 1.5MB or 64KiB, met by lowering the quality.
     */
    maxBytes?: number | string;
    /**
     * Makes no file larger than its source, and says what that took.
     */
    neverLarger?: boolean;
    /**
     * The sides of the square pictures in an ICO, such as 16,32,48. By default, its own up to 256, and 16,32,48.
     *
     * @minItems 1
     * @maxItems 32
     */
    iconSizes?: number[];
    /**
     * The chroma subsampling of JPEG, AVIF and PDF. 4:4:4 keeps fine colour detail, and 4:2:0 makes a smaller file. By default, as the source.
     */
    chroma?: '4:2:0' | '4:4:4';
    /**
     * Bits per channel. 1 is black and white, for PNG, TIFF and PDF. 32 is floating point, for TIFF. By default, the source's.
     */
    depth?: 1 | 8 | 16 | 32;
    /**
     * What shows through transparency in a format without it. By default, white.
     */
    matte?: string;
    /**
     * Writes progressive JPEG or interlaced PNG. By default, as the source.
     */
    progressive?: boolean;
    /**
     * The paper of a PDF or a contact sheet, such as a4, letter, a4-landscape or 10x15cm. Each picture fits on it. By default, the size at which the picture prints.
     */
    page?: string;
    /**
     * Makes an animation of N frames, in which a parameter may be from..to. By default, the source's.
     */
    frames?: number;
    /**
     * Frames a second. By default, the source's timing, or 25.
     */
    fps?: number;
    /**
     * How many times an animation plays; 0 is for ever. By default, as the source.
     */
    loop?: number;
    /**
     * Writes a file for each frame or page, as name-0001.png. By default, for pages and for --frames, in a format that holds one.
     */
    numbered?: boolean;
    /**
     * How much metadata to keep. By default, no-gps for a copy and keep in place.
     */
    metadata?: 'keep' | 'no-gps' | 'copyright' | 'strip';
    /**
     * Writes the title of a PDF.
     */
    title?: string;
    /**
     * Writes who made the picture. A semicolon parts several people.
     */
    creator?: string;
    /**
     * Writes a copyright notice, such as "© {date:yyyy} Ann Lee".
     */
    copyright?: string;
    /**
     * Writes a caption into the metadata.
     */
    caption?: string;
    /**
     * Adds keywords, with commas between them.
     */
    keywords?: string[];
    /**
     * Writes the pixels per inch for printing. The pixels stay as they are, but a PDF is read at it. By default, the source's.
     */
    dpi?: number;
    /**
     * Gives the output its source’s modification time.
     */
    keepDates?: boolean;
    /**
     * Converts the colours to sRGB.
     */
    toSrgb?: boolean;
    /**
     * Converts the colours to an ICC profile, and embeds it. CMYK and grey are for JPEG, TIFF and PDF.
     */
    profile?: string;
    /**
     * What becomes of colours that the profile cannot hold. By default, perceptual.
     */
    intent?: 'perceptual' | 'relative' | 'saturation' | 'absolute';
    /**
     * Replaces an original even if the new file cannot keep all that it has.
     */
    allowLoss?: boolean;
  }[];
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "DataOptions".
 */
export interface DataOptions {
  /**
   * A CSV, TSV or .xlsx file with a column "file". Its other columns become fields, such as {data.price}.
   */
  data?: string;
  /**
   * The order that {index} and the numbers of clashing names follow. By default, name.
   */
  sort?: 'name' | 'taken';
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "OutputOptions".
 */
export interface OutputOptions {
  /**
   * The format to write. By default, the source's.
   */
  format?: string;
  /**
   * Writes WebP, AVIF, JPEG XL and PDF without loss. By default, as the source.
   */
  lossless?: boolean;
  /**
   * Writes PNG with at most 256 colours. By default, as the source.
   */
  palette?: boolean;
  /**
   * JPEG, WebP, AVIF, JPEG XL and PDF quality, from 1 to 100. By default, the source's if the format stays, or 85.
   */
  quality?: number;
  /**
   * The largest file size, such as 200kB, 1.5MB or 64KiB, met by lowering the quality.
   */
  maxBytes?: number | string;
  /**
   * Makes no file larger than its source, and says what that took.
   */
  neverLarger?: boolean;
  /**
   * The sides of the square pictures in an ICO, such as 16,32,48. By default, its own up to 256, and 16,32,48.
   *
   * @minItems 1
   * @maxItems 32
   */
  iconSizes?: number[];
  /**
   * The chroma subsampling of JPEG, AVIF and PDF. 4:4:4 keeps fine colour detail, and 4:2:0 makes a smaller file. By default, as the source.
   */
  chroma?: '4:2:0' | '4:4:4';
  /**
   * Bits per channel. 1 is black and white, for PNG, TIFF and PDF. 32 is floating point, for TIFF. By default, the source's.
   */
  depth?: 1 | 8 | 16 | 32;
  /**
   * What shows through transparency in a format without it. By default, white.
   */
  matte?: string;
  /**
   * Writes progressive JPEG or interlaced PNG. By default, as the source.
   */
  progressive?: boolean;
  /**
   * The paper of a PDF or a contact sheet, such as a4, letter, a4-landscape or 10x15cm. Each picture fits on it. By default, the size at which the picture prints.
   */
  page?: string;
  /**
   * Makes an animation of N frames, in which a parameter may be from..to. By default, the source's.
   */
  frames?: number;
  /**
   * Frames a second. By default, the source's timing, or 25.
   */
  fps?: number;
  /**
   * How many times an animation plays; 0 is for ever. By default, as the source.
   */
  loop?: number;
  /**
   * Writes a file for each frame or page, as name-0001.png. By default, for pages and for --frames, in a format that holds one.
   */
  numbered?: boolean;
  /**
   * How much metadata to keep. By default, no-gps for a copy and keep in place.
   */
  metadata?: 'keep' | 'no-gps' | 'copyright' | 'strip';
  /**
   * Writes the title of a PDF.
   */
  title?: string;
  /**
   * Writes who made the picture. A semicolon parts several people.
   */
  creator?: string;
  /**
   * Writes a copyright notice, such as "© {date:yyyy} Ann Lee".
   */
  copyright?: string;
  /**
   * Writes a caption into the metadata.
   */
  caption?: string;
  /**
   * Adds keywords, with commas between them.
   */
  keywords?: string[];
  /**
   * Writes the pixels per inch for printing. The pixels stay as they are, but a PDF is read at it. By default, the source's.
   */
  dpi?: number;
  /**
   * Gives the output its source’s modification time.
   */
  keepDates?: boolean;
  /**
   * Converts the colours to sRGB.
   */
  toSrgb?: boolean;
  /**
   * Converts the colours to an ICC profile, and embeds it. CMYK and grey are for JPEG, TIFF and PDF.
   */
  profile?: string;
  /**
   * What becomes of colours that the profile cannot hold. By default, perceptual.
   */
  intent?: 'perceptual' | 'relative' | 'saturation' | 'absolute';
  /**
   * Replaces an original even if the new file cannot keep all that it has.
   */
  allowLoss?: boolean;
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "ReadOptions".
 */
export interface ReadOptions {
  /**
   * A project. Each picture takes the place of its marked layer, or else of its lowest picture.
   */
  template?: string;
  /**
   * Whether each picture fits its frame in the template, fills it, or gives the canvas its size. By default, as the design suggests.
   */
  templateFit?: 'fit' | 'fill' | 'canvas';
  /**
   * Starts from the edits that a picture was given in File > Open Folder. By default, it does.
   */
  ownEdits?: boolean;
  /**
   * The width in pixels at which to render SVG. By default, the drawing's.
   */
  svgWidth?: number;
  /**
   * The height at which to render SVG. With a width too, the drawing fits inside both. By default, the drawing's.
   */
  svgHeight?: number;
  /**
   * The pixels an inch at which the pages of a PDF are read. By default, --dpi, or a scan's own, or 300.
   */
  pdfDpi?: number;
  /**
   * How camera RAW files are developed. By default, standard.
   */
  rawLook?: 'standard' | 'neutral';
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "MergingOptions".
 */
export interface MergingOptions {
  /**
   * Makes contact sheets, each with so many pictures across and down. By default, one sheet for all in a format that holds one picture, and none in others.
   */
  grid?: string;
  /**
   * Includes subfolders.
   */
  recursive?: boolean;
  /**
   * Takes only files that fit, such as "*.jpg".
   */
  include?: string[];
  /**
   * Leaves out files and folders that fit.
   */
  exclude?: string[];
  /**
   * Takes the PDFs that lie among the pictures of a folder too.
   */
  pdfs?: boolean;
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "RunOptions".
 */
export interface RunOptions {
  /**
   * Includes subfolders, and keeps their tree.
   */
  recursive?: boolean;
  /**
   * Takes only files that fit, such as "*.jpg".
   */
  include?: string[];
  /**
   * Leaves out files and folders that fit.
   */
  exclude?: string[];
  /**
   * Takes the PDFs that lie among the pictures of a folder too.
   */
  pdfs?: boolean;
  /**
   * What to do when a name is taken. With auto, finished outputs stay, outdated ones are redone, and any other file stays while the new one gets a number. By default, auto.
   */
  ifExists?: 'auto' | 'skip' | 'update' | 'rename' | 'overwrite';
  /**
   * Lists the names, and writes nothing.
   */
  dryRun?: boolean;
  /**
   * Keeps running, and processes a file once it has not changed for 1.5 seconds.
   */
  watch?: boolean;
  /**
   * Does part I of N, from 1.
   */
  shard?: {
    index: number;
    count: number;
  };
  /**
   * How many files are in flight at once. By default, what suits the cores, the memory and the adapter.
   */
  jobs?: number;
}
/**
 * This interface was referenced by `RecipeFile`'s JSON-Schema
 * via the `definition` "Info".
 */
export interface Info {
  width: number;
  height: number;
  format:
    | 'png'
    | 'jpeg'
    | 'webp'
    | 'avif'
    | 'heic'
    | 'jxl'
    | 'tiff'
    | 'gif'
    | 'bmp'
    | 'ico'
    | 'pdf'
    | 'svg'
    | 'hdr'
    | 'raw'
    | 'psd'
    | 'ora'
    | 'lozenge';
  bytes: number;
  depth: 8 | 16 | 32;
  colorModel: 'rgb' | 'grey' | 'cmyk' | 'lab';
  hasAlpha: boolean;
  encoding?: {
    lossless?: boolean;
    quality?: number;
    chroma?: '4:2:0' | '4:4:4';
    palette?: boolean;
    progressive?: boolean;
    bits?: number;
    compression?: 'none' | 'packbits' | 'lzw' | 'deflate' | 'fax' | 'jpeg';
    whiteIsZero?: boolean;
  };
  frames: number;
  unreadFrames: number;
  profile: string | null;
  resolution: {
    x: number;
    y: number;
  } | null;
  camera: {
    make?: string;
    model?: string;
    lens?: string;
    exposureTime?: number;
    fNumber?: number;
    iso?: number;
    focalLength?: number;
  } | null;
  dateTaken: string | null;
  exactlyTaken?: string;
  hasLocation: boolean;
  layers: number;
}
