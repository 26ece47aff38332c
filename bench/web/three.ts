// three.js's two contestants, chosen by what follows the `#`. `src/main.rs` draws the same picture.

import * as THREE from "three";

const COUNT = 10_000;
const SIDE = 22;
const SPACING = 2.5;
const AXIS = new THREE.Vector3(0.6, 0.8, 0);

const positions = Array.from({ length: COUNT }, (_, index) =>
  new THREE.Vector3(index % SIDE, Math.floor(index / SIDE) % SIDE, Math.floor(index / SIDE / SIDE))
    .subScalar((SIDE - 1) / 2)
    .multiplyScalar(SPACING),
);
const angle = (index: number, frame: number) => frame / 60 + index * 0.001;

const text = async (name: string) => (await fetch(name)).text();
const shaders = { vertexShader: await text("src/normal.vert"), fragmentShader: await text("src/normal.frag") };
const [cube, material, scene] = [new THREE.BoxGeometry(), new THREE.ShaderMaterial(shaders), new THREE.Scene()];

function meshes(): (frame: number) => void {
  const all = positions.map((position) => {
    const mesh = new THREE.Mesh(cube, material);
    mesh.position.copy(position);
    scene.add(mesh);
    return mesh;
  });
  return (frame) => {
    for (const [index, mesh] of all.entries()) mesh.quaternion.setFromAxisAngle(AXIS, angle(index, frame));
  };
}

function instanced(): (frame: number) => void {
  const mesh = new THREE.InstancedMesh(cube, material, COUNT);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  scene.add(mesh);
  const [matrix, rotation, scale] = [new THREE.Matrix4(), new THREE.Quaternion(), new THREE.Vector3(1, 1, 1)];
  return (frame) => {
    for (let index = 0; index < COUNT; index++) {
      rotation.setFromAxisAngle(AXIS, angle(index, frame));
      mesh.setMatrixAt(index, matrix.compose(positions[index] as THREE.Vector3, rotation, scale));
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
}

const move = location.hash === "#instanced" ? instanced() : meshes();
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
camera.position.z = 80;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

let frame = 0;
requestAnimationFrame(function draw() {
  move(frame++);
  renderer.render(scene, camera);
  requestAnimationFrame(draw);
});
