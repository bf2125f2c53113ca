export default function create(options: object): Promise<any>;
