declare module "*?packed" {
  const dataUrl: string;
  export default dataUrl;
}

declare module "*?packed-script" {
  const dataUrl: string;
  export default dataUrl;
}
