import { createMaterial } from "spv2sl/three";
import * as THREE from "three";
import lit from "./lit.vert?link=./lit.frag";

const toLight = new THREE.Vector3();
const material = createMaterial(lit).setUniforms({ lit: [1, 0.7, 0.4], shaded: [0.2, 0.1, 0.5], toLight });
const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.SphereGeometry(0.8, 96, 48), material));
const camera = new THREE.OrthographicCamera().translateZ(2);

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") ?? undefined });
renderer.setAnimationLoop(() => {
  toLight.set(Math.sin(performance.now() / 1000), 0.6, 1);
  renderer.render(scene, camera);
});
