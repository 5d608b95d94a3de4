// build.js makes these modules. Each is gzip, in base 64.
declare module 'packed:*' {
  const text: string;
  export default text;
}
