// GLSL ES for CodeMirror, whose own mode stops at the words of desktop GLSL 1.20.

import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";

const KEYWORDS = `attribute varying uniform in out inout const flat smooth centroid invariant layout precision highp
  mediump lowp struct if else for while do switch case default break continue return discard`;

const TYPES = `void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4
  mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3 sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow isampler2D
  usampler2D`;

const FUNCTIONS = `radians degrees sin cos tan asin acos atan sinh cosh tanh pow exp log exp2 log2 sqrt inversesqrt abs
  sign floor ceil trunc round fract mod modf min max clamp mix step smoothstep isnan isinf length distance dot cross
  normalize faceforward reflect refract transpose inverse determinant outerProduct lessThan lessThanEqual greaterThan
  greaterThanEqual equal notEqual any all not texture texture2D textureCube textureLod textureGrad textureSize
  texelFetch dFdx dFdy fwidth`;

/** What GLSL and the engine declare. */
const GIVEN = `true false gl_Position gl_PointSize gl_VertexID gl_InstanceID gl_FragColor gl_FragCoord gl_FragDepth
  gl_FrontFacing gl_PointCoord position normal uv modelMatrix modelViewMatrix viewMatrix projectionMatrix normalMatrix
  cameraPosition isOrthographic`;

function words(list: string): Record<string, boolean> {
  return Object.fromEntries(list.split(/\s+/).map((word) => [word, true]));
}

export const glsl = StreamLanguage.define(
  clike({
    name: "glsl",
    keywords: words(KEYWORDS),
    blockKeywords: words("if else for while do switch struct"),
    types: words(TYPES),
    builtin: words(FUNCTIONS),
    atoms: words(GIVEN),
    hooks: { "#": (stream: { match(pattern: RegExp): unknown }) => (stream.match(/^\s*\w*/) ? "meta" : null) },
  }),
);
