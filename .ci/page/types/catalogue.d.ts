// The module that referee/ui/page/static_routes.py serves.

export const language: string;
declare const sections: any;
export default sections;
