// The module that referee/ui/page/static_routes.py serves.

export const language: string;
export const languages: Record<string, string>;
declare const sections: any;
export default sections;
