// build.js makes these modules. Each is gzip, in base 64.
declare module 'packed:*' {
  const text: string;
  export default text;
}

// A file of a package, as a data URL.
declare module 'inline:*' {
  const url: string;
  export default url;
}
