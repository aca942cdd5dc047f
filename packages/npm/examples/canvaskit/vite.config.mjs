import spv2sl from "spv2sl/vite";

export default { plugins: [spv2sl({ target: "sksl" })] };
